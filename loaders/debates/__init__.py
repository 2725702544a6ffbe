"""Loaders of the debates family."""
