"""Turning any text into TDL strings and identifiers, and back."""

import re
import unicodedata
from itertools import groupby

IDENTIFIER = r"""[^\s!"#$%&'(),./:;<=>\[\]^|]+"""
_LEGAL = re.compile(IDENTIFIER)
# A backslash is legal, but the LKB's Lisp reader takes it for an escape.
_ILLEGAL = re.compile(r"""[\s!"#$%&'(),./:;<=>\[\]^|\\]""")


def escape(text: str) -> str:
    """Text as it must stand between double quotes."""
    return text.replace("\\", "\\\\").replace('"', '\\"')


def unescape(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text, flags=re.DOTALL) if "\\" in text else text


def compose(text: str) -> str:
    """NFC, but a sign such as the ohm is not replaced by its twin letter: a parser tells them apart."""
    if unicodedata.is_normalized("NFC", text):
        return text
    runs = groupby(text, lambda character: unicodedata.is_normalized("NFC", character))
    return "".join(
        unicodedata.normalize("NFC", "".join(run)) if plain else "".join(run) for plain, run in runs
    )


def is_identifier(text: str) -> bool:
    return _LEGAL.fullmatch(text) is not None


def legalize(text: str) -> str:
    """Text as part of an identifier: `o'clock` gives `o_clock`."""
    return _ILLEGAL.sub("_", text)


def fold(identifier: str) -> str:
    """The key under which identifiers that differ only in case collide."""
    return unicodedata.normalize("NFC", identifier.casefold())
