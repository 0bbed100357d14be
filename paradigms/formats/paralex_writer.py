"""Writing a Paralex package: a README, Frictionless metadata, and tables of forms, lexemes and cells."""

import io
import json
import re
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from lexicon.formats.sheet import delimited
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


class _Identifiers(dict[Any, str]):
    """Gives each thing a name of its own, numbering those that would share one."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def name(self, thing: Any, wish: str, joiner: str) -> str:
        name, number = wish, 1
        while name in self._taken:
            number += 1
            name = f"{wish}{joiner}{number}"
        self._taken.add(name)
        return self.setdefault(thing, name)


def write_paralex(package: Package, rows: Iterable[FormRow]) -> Iterator[bytes]:
    """A zip file, whose bytes depend on nothing but its content."""
    lexemes, cells = _Identifiers(), _Identifiers()

    def forms() -> Iterator[list[str]]:
        for number, row in enumerate(rows, 1):
            key = (row.lemma, row.pos, row.homograph)
            lexeme = lexemes.get(key) or lexemes.name(key, row.lemma, "_")
            cell = cells.get(row.features) or cells.name(row.features, _cell_id(row.features), ".")
            yield [
                str(number),
                lexeme,
                cell,
                MISSING_MARK if row.form is None else row.form or DEFECTIVE_MARK,
            ]

    def lexeme_rows() -> Iterator[list[str]]:
        for (lemma, pos, homograph), name in lexemes.items():
            yield [name, lemma, LEXINFO.get(pos, ""), pos, str(homograph)]

    def cell_rows() -> Iterator[list[str]]:
        yield from ([name, features] for features, name in cells.items())

    tables = {
        "forms": (["form_id", "lexeme", "cell", package.form_column], forms()),
        "lexemes": (["lexeme_id", "label", "POS", "unimorph_pos", "homograph"], lexeme_rows()),
        "cells": (["cell_id", "unimorph"], cell_rows()),
    }
    with tempfile.TemporaryFile() as file:
        with zipfile.ZipFile(file, "w") as archive:
            for name, (columns, table) in tables.items():
                _add(archive, f"{name}.csv", delimited([columns], ","), delimited(table, ","))
            _add(archive, "README.md", [_README.format(title=package.title)])
            parts = sorted({LEXINFO[pos] for _, pos, _ in lexemes if pos in LEXINFO})
            metadata = _metadata(package, parts, {name: columns for name, (columns, _) in tables.items()})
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
