"""Tidying text, so that words which look the same are the same."""

import re
import unicodedata

# Zero-width spaces, soft hyphens, marks of direction, and byte-order marks, left by joining files.
_INVISIBLE = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]")
# Persian and the scripts of India need joiners, but these scripts do not.
_IDLE_JOINERS = re.compile("(?<![^\x00-\u052f\u1e00-\u1fff])[\u200c\u200d]+")


def tidy(text: str) -> str:
    """Compose letters (NFC), and drop the characters that neither show nor change how others look."""
    if not text.isprintable():
        text = _IDLE_JOINERS.sub("", _INVISIBLE.sub("", text))
    return unicodedata.normalize("NFC", text)
