"""Corpora in, and suggested types out."""
