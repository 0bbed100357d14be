"""Importing files into the database and exporting them from it."""
