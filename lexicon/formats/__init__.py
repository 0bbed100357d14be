"""Readers and writers of files, in plain Python: nothing here imports Django."""
