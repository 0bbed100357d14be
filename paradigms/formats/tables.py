"""Forms in a spreadsheet, with a row for each form or a column for each cell."""

import re
from collections.abc import Iterable

from lexicon.errors import Refusal
from lexicon.formats.problems import quoted
from paradigms.formats.rows import DEFECTIVE, DEFECTIVE_MARK

WANTED_MARK = "?"
_BETWEEN_VARIANTS = re.compile(r"\s+/\s+|\s*\n\s*")
_ESCAPED = re.compile(r"\\([\\/,;?–—-])")
_DASHES = ("-", "--", "–", "—")
# Features joined by semicolons or dots, or one short label such as PL.
_CELL_HEADING = re.compile(r".*;.*|\w{1,5}(\.\w{1,5})+|[^\W_]{1,4}")
_SHORT_HEADINGS = {
    "id",
    "no",
    "nr",
    "pos",
    "form",
    "type",
    "note",
    "stem",
    "root",
    "freq",
    "date",
    "ipa",
    "page",
}


def read_form(text: str) -> str | None:
    return DEFECTIVE if text.upper() == DEFECTIVE_MARK else text or None


def write_form(form: str | None) -> str:
    return DEFECTIVE_MARK if form == DEFECTIVE else form or ""


def is_cell_heading(column: str) -> bool:
    return column not in _SHORT_HEADINGS and _CELL_HEADING.fullmatch(column) is not None


def read_heading(heading: str) -> str:
    """The features that a column is headed with: `prs.1.sg` gives `prs;1;sg`."""
    dotted = ";" not in heading and not re.fullmatch(r"V\.(PTCP|CVB|MSDR)", heading, re.IGNORECASE)
    return heading.replace(".", ";") if dotted else heading.strip(";")


def write_heading(features: str) -> str:
    return features if ";" in features else f"{features};"


def read_variants(text: str, lemma: str) -> list[str | None]:
    """A field of a paradigm's row: `dreamed / dreamt`, a dash for no form, or `?` for a wanted one."""
    if text == WANTED_MARK:
        return [None]
    if text in _DASHES:
        return [DEFECTIVE]
    parts = [part for part in _BETWEEN_VARIANTS.split(text) if part]
    for mark in "/,;":
        if mark not in lemma and any(mark in _ESCAPED.sub("", part) for part in parts):
            raise Refusal(
                f"{quoted(text)} may be one form or several. Write variants as in “dreamed / dreamt”, "
                f"or “\\{mark}” for a “{mark}” within a form."
            )
    return [read_form(_ESCAPED.sub(r"\1", part)) for part in parts]


def write_variants(forms: Iterable[str | None]) -> str:
    return " / ".join(WANTED_MARK if form is None else _escape(write_form(form)) for form in forms)


def _escape(form: str) -> str:
    return "\\" + form if form in (WANTED_MARK, *_DASHES) else re.sub(r"[\\/,;]", r"\\\g<0>", form)
