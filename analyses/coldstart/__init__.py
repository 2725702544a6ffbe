"""What another domain is worth for a user who is new to this one."""
