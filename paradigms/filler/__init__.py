"""Fills empty paradigm cells. `data` is light to import; `api` loads torch."""
