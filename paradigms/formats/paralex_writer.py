"""Writing a Paralex package: a README, Frictionless metadata, and tables of forms, lexemes and cells."""

import io
import json
import re
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count, groupby
from operator import attrgetter
from typing import Any

from lexicon.formats.sheet import delimited
from lexicon.formats.spool import Spool
from paradigms.formats.rows import DEFECTIVE_MARK, FormRow

MISSING_MARK = "#MISSING#"
# Paralex names parts of speech as LexInfo does.
LEXINFO = {
    "N": "noun",
    "V": "verb",
    "ADJ": "adjective",
    "ADV": "adverb",
    "PROPN": "properNoun",
    "PRO": "pronoun",
    "DET": "determiner",
    "ART": "article",
    "AUX": "auxiliary",
    "ADP": "adposition",
    "CONJ": "conjunction",
    "NUM": "numeral",
    "PART": "particle",
    "INTJ": "interjection",
}
_DESCRIPTIONS = {
    "form_id": "The row's number",
    "lexeme": "The lexeme, as in lexemes.csv",
    "cell": "The cell, as in cells.csv",
    "orth_form": "The form as it is spelt",
    "phon_form": "The form, with a space between its segments",
    "lexeme_id": "The lemma, numbered where several lexemes share it",
    "label": "The lemma",
    "POS": "The part of speech, as LexInfo names it",
    "unimorph_pos": "The part of speech, as UniMorph names it",
    "homograph": "Tells apart lexemes of the same lemma and part of speech",
    "cell_id": "The cell's features in lower case, joined by dots",
    "unimorph": "The cell's features, joined by semicolons",
}
_README = """# {title}

Inflected forms, exported from Lexwright as a Paralex package (paralex-standard.org).

- `forms.csv` has a row for each variant. `#DEF#` marks a defective cell, and `#MISSING#` a wanted one.
- `lexemes.csv` gives each lexeme's lemma and part of speech.
- `cells.csv` gives each cell's features as the lexicon writes them.
"""


@dataclass(frozen=True)
class Package:
    name: str
    title: str
    iso639: str
    form_column: str


def _free_name(wish: str, joiner: str, taken: set[str]) -> str:
    name, number = wish, 1
    while name in taken:
        number += 1
        name = f"{wish}{joiner}{number}"
    taken.add(name)
    return name


def _named_lexemes(rows: Iterable[FormRow]) -> Iterator[tuple[str, Iterator[FormRow]]]:
    taken: set[str] = set()
    for lemma, namesakes in groupby(rows, attrgetter("lemma")):
        for _, own in groupby(namesakes, attrgetter("pos", "homograph")):
            yield _free_name(lemma, "_", taken), own
        # No other lemma can be given this name, unless it looks like a numbered one.
        if not lemma.rpartition("_")[2].isdecimal():
            taken.remove(lemma)


def write_paralex(package: Package, rows: Iterable[FormRow]) -> Iterator[bytes]:
    """A zip file, whose bytes depend on nothing but its content. The rows come in dictionary order."""
    lexemes, parts, numbers = Spool[list[str]](), set[str](), map(str, count(1))
    cells: dict[str, str] = {}

    def forms() -> Iterator[list[str]]:
        cell_names: set[str] = set()
        for name, own in _named_lexemes(rows):
            for row in own:
                if row.features not in cells:
                    cells[row.features] = _free_name(_cell_id(row.features), ".", cell_names)
                form = MISSING_MARK if row.form is None else row.form or DEFECTIVE_MARK
                yield [next(numbers), name, cells[row.features], form]
            lexemes.append([name, row.lemma, LEXINFO.get(row.pos, ""), row.pos, str(row.homograph)])
            parts.add(LEXINFO.get(row.pos, ""))

    def cell_rows() -> Iterator[list[str]]:
        yield from ([name, features] for features, name in cells.items())

    tables: dict[str, tuple[list[str], Iterable[list[str]]]] = {
        "forms": (["form_id", "lexeme", "cell", package.form_column], forms()),
        "lexemes": (["lexeme_id", "label", "POS", "unimorph_pos", "homograph"], lexemes),
        "cells": (["cell_id", "unimorph"], cell_rows()),
    }
    with tempfile.TemporaryFile() as file:
        with zipfile.ZipFile(file, "w") as archive:
            for name, (columns, table) in tables.items():
                _add(archive, f"{name}.csv", delimited([columns], ","), delimited(table, ","))
            _add(archive, "README.md", [_README.format(title=package.title)])
            headers = {name: columns for name, (columns, _) in tables.items()}
            metadata = _metadata(package, sorted(parts - {""}), headers)
            _add(archive, f"{package.name}.package.json", [json.dumps(metadata, indent=2) + "\n"])
        file.seek(0)
        yield from iter(partial(file.read, 64 * 1024), b"")


def _cell_id(features: str) -> str:
    name = ".".join(re.findall("[a-z0-9]+", features.lower()))
    # The standard's validator wants two characters at least.
    return name if len(name) > 1 else f"cell{name}"


def _add(archive: zipfile.ZipFile, name: str, *parts: Iterable[str]) -> None:
    member = zipfile.ZipInfo(name)
    member.compress_type, member.external_attr = zipfile.ZIP_DEFLATED, 0o644 << 16
    with io.TextIOWrapper(archive.open(member, "w"), "utf-8", newline="") as text:
        for lines in parts:
            text.writelines(lines)


def _metadata(package: Package, parts_of_speech: list[str], tables: dict[str, list[str]]) -> dict[str, Any]:
    resources: list[dict[str, Any]] = []
    for name, columns in tables.items():
        fields: list[dict[str, Any]] = [
            {"name": column, "type": "string", "description": _DESCRIPTIONS[column]} for column in columns
        ]
        schema = {"fields": fields, "primaryKey": [columns[0]]}
        if name == "forms":
            fields[-1]["missingValues"] = [DEFECTIVE_MARK, MISSING_MARK]
            schema["foreignKeys"] = [
                {"fields": [column], "reference": {"resource": f"{column}s", "fields": [f"{column}_id"]}}
                for column in ("cell", "lexeme")
            ]
        # The dialect is stated, since a reader's guess goes wrong on cells full of semicolons.
        table = {
            "format": "csv",
            "encoding": "utf-8",
            "dialect": {"csv": {"delimiter": ","}},
            "schema": schema,
        }
        resources.append({"name": name, "type": "table", "path": f"{name}.csv", **table})
    resources.append({"name": "readme", "type": "text", "path": "README.md", "encoding": "utf-8"})
    return {
        "name": package.name,
        "title": package.title,
        "profile": "data-package",
        "paralex-version": "2.3.3",
        "languages_iso639": [package.iso639],
        "pos": parts_of_speech,
        "resources": resources,
    }
