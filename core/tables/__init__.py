"""The one reader of users' tables (`reader.read_table`), and their writer."""
