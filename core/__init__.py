"""Errors, users' tables, safe writes, the cache folder, progress and plug-in look-up."""
