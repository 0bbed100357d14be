"""Readers and writers of inflected forms, in plain Python: nothing here imports Django."""
