"""Forms in a spreadsheet, with a row for each form or a column for each cell."""

import re
from collections.abc import Iterable, Mapping

from lexicon.errors import Refusal
from lexicon.formats.headings import GROUPED
from lexicon.formats.problems import quoted
from paradigms.formats.rows import DEFECTIVE, DEFECTIVE_MARK
from paradigms.formats.typed import DASHES, is_placeholder
from paradigms.glosses import familiar_features

WANTED_MARK = "?"
_BETWEEN_VARIANTS = re.compile(r"\s+/\s+|\s*\n\s*")
_ESCAPED = re.compile(r"\\([\\/,;(?*.…–—-])")
_DOUBTFUL_MARKS = {
    **dict.fromkeys("/,;", "may be one form or several. Part variants by a slash between spaces (a / b)"),
    **dict.fromkeys("(?", "may have a remark beside the form. Move that to a column of notes"),
}
# Features joined by semicolons or dots, or short labels such as PL or lui/lei.
_CELL_HEADING = re.compile(r".*;.*|\w{1,5}(\.\w{1,5})+|[^\W_]{1,4}(/[^\W_]{1,4})*")
_SHORT_HEADINGS = {
    *("id", "no", "nr", "pos", "form", "type", "note", "stem", "root", "freq", "date", "ipa", "page"),
    *("aux", "decl", "conj", "eng", "ref", "src"),
}


def read_form(text: str) -> str | None:
    return DEFECTIVE if text.upper() == DEFECTIVE_MARK else text or None


def write_form(form: str | None) -> str:
    return DEFECTIVE_MARK if form == DEFECTIVE else form or ""


def is_cell_heading(column: str) -> bool:
    group, _, own = column.rpartition(GROUPED)
    familiar = familiar_features(own) if group else _is_in_words(own)
    return own not in _SHORT_HEADINGS and bool(familiar or _CELL_HEADING.fullmatch(own))


def _is_in_words(column: str) -> bool:
    """One abbreviation is not enough: `Trans` and `Def` may head translations and definitions."""
    features = familiar_features(column)
    if not features:
        return False
    return len(features) > 1 or features[0].startswith("V.") or len(column) > len(features[0]) + 2


def cell_columns(headings: Mapping[str, str]) -> dict[str, str]:
    """The features of each column that is a cell. Beside headings such as N;PL, a bare `Eng` is none."""
    cells = [column for column in headings if is_cell_heading(column)]
    bare = {column for column in cells if column.replace("/", "").isalnum()}
    if len(bare) < len(cells):
        cells = [column for column in cells if column not in bare or _is_in_words(column)]
    return {column: read_heading(headings[column]) for column in cells}


def read_heading(heading: str) -> str:
    """`prs.1.sg` and `1sg present` both give PRS, 1 and SG. With a semicolon, features are as written."""
    if GROUPED in heading:
        return ";".join(
            ";".join(familiar_features(it) or [read_heading(it)]) for it in heading.split(GROUPED)
        )
    if ";" in heading or re.fullmatch(r"V\.(PTCP|CVB|MSDR)", heading, re.IGNORECASE):
        return heading.strip(";")
    as_written = heading.replace(".", ";")
    respelt = ";".join(familiar_features(heading) or [as_written])
    return as_written if respelt == as_written.upper() else respelt


def write_heading(features: str) -> str:
    return features if ";" in features else f"{features};"


def read_variants(text: str, lemma: str) -> list[str | None]:
    """A field of a paradigm's row: `dreamed / dreamt`, a dash for no form, or `?` for a wanted one."""
    if text == WANTED_MARK:
        return [None]
    if text in DASHES:
        return [DEFECTIVE]
    parts = [part for part in _BETWEEN_VARIANTS.split(text) if part]
    unescaped = _ESCAPED.sub("", " ".join(parts))
    for mark, doubt in _DOUBTFUL_MARKS.items():
        if mark in unescaped and mark not in lemma:
            raise Refusal(f"{quoted(text)} {doubt}, or write “\\{mark}” for a “{mark}” within a form.")
    for part in parts:
        if is_placeholder(part) or (part[0] == "*" != lemma[:1]):
            advice = (
                "Leave the field empty, or write a dash for no form, or “\\” before a form that is so spelt."
            )
            raise Refusal(f"{quoted(part)} may not be meant as a form. {advice}")
    return [read_form(_ESCAPED.sub(r"\1", part)) for part in parts]


def write_variants(forms: Iterable[str | None]) -> str:
    return " / ".join(WANTED_MARK if form is None else _escape(write_form(form)) for form in forms)


def _escape(form: str) -> str:
    escaped = re.sub(r"[\\/,;(?]", r"\\\g<0>", form)
    return "\\" + escaped if is_placeholder(escaped) or escaped[:1] == "*" else escaped
