"""Reading a Paralex package: its metadata file, a zip file of it, or its table of forms alone."""

import json
import re
import shutil
import sqlite3
import tempfile
import weakref
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path, PurePosixPath

from lexicon.formats.limits import MAX_FILE_BYTES
from lexicon.formats.problems import Problems, quoted
from lexicon.formats.sheet import Sheet, read_sheets
from lexicon.formats.source import Source
from lexicon.parts_of_speech import known_pos
from paradigms.formats.feature_sets import feature_set
from paradigms.formats.paralex_writer import LEXINFO, MISSING_MARK
from paradigms.formats.rows import DEFECTIVE, FormRow
from paradigms.formats.tables import read_form

MAX_METADATA_BYTES = 16 * 1024**2
_FROM_LEXINFO = {name.lower(): pos for pos, name in LEXINFO.items()}

Tables = dict[str, list[Source]]
Lexeme = tuple[str, str, int]


def _pos(name: str) -> str:
    """LexInfo has narrower classes too, such as commonNoun and plainVerb."""
    return _FROM_LEXINFO.get(name.lower()) or known_pos(name) or ""


def is_forms_table(source: Source) -> bool:
    sheets = read_sheets(source, lambda columns: {"form id", "lexeme"} <= set(columns))
    return isinstance(next(sheets, None), Sheet)


@contextmanager
def open_package(source: Source) -> Iterator[Tables]:
    """The files of each table. No path in the metadata leads out of the package."""
    if source.suffix == ".json":
        if source.is_upload:
            source.refuse(None, "upload the whole Paralex package as one zip file.")
        yield _tables(source, lambda path: _beside(source, path))
    elif source.path.is_file() and zipfile.is_zipfile(source.path):
        with tempfile.TemporaryDirectory() as folder:
            yield _unzipped_tables(source, Path(folder))
    else:
        yield {"forms": [source]}


class _Lexemes:
    """The package's lexemes by identifier, in a scratch database since there may be very many."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._database.close)
        self._database.execute("CREATE TABLE lexemes (id, lemma, pos, number, UNIQUE (lemma, pos, number))")
        self._database.execute("CREATE INDEX by_id ON lexemes (id)")
        self.named = lru_cache(maxsize=1000)(self._named)

    def add(self, identifier: str, lemma: str, pos: str, homograph: int) -> None:
        """With the first homograph number from this one on that is free."""
        insert = "INSERT OR IGNORE INTO lexemes VALUES (?, ?, ?, ?)"
        while not self._database.execute(insert, (identifier, lemma, pos, homograph)).rowcount:
            homograph += 1

    def _named(self, identifier: str) -> Lexeme:
        select = "SELECT lemma, pos, number FROM lexemes WHERE id = ? ORDER BY rowid DESC"
        return self._database.execute(select, (identifier,)).fetchone() or (identifier, "", 1)


class Reader:
    """`note(what, example)` is told of each thing in the package that is not kept."""

    def __init__(self, tables: Tables, problems: Problems, note: Callable[[str, str], None]) -> None:
        self._problems, self._note = problems, note
        for name in sorted(tables.keys() - {"forms", "lexemes", "cells"}):
            note("Tables that were not read", name)
        self._lexemes = _Lexemes()
        self._read_lexemes(tables.get("lexemes", []))
        self._cells = self._read_cells(tables.get("cells", []))

    def sheet(self, source: Source, *required: str) -> Sheet:
        sheet = next(read_sheets(source, lambda columns: set(required) <= set(columns)), None)
        if not isinstance(sheet, Sheet):
            names = " and ".join(name.replace(" ", "_") for name in required).replace("features", "cell")
            source.refuse(None, f"this Paralex table needs a header with {names}.")
        sheet.guarded = False
        return sheet

    def forms(self, sheet: Sheet, column: str) -> Iterator[tuple[FormRow, bool]]:
        """Each row, and whether its features were given in UniMorph's way."""
        for line, record in self._records(
            sheet, "form id", "lexeme", "features", "pos", "defectiveness tag", column
        ):
            name, cell, text = record["lexeme"], record["features"], record[column]
            lemma, pos, homograph = self._lexemes.named(name)
            features, cell_pos = self._cells.get(cell, ("", ""))
            pos = pos or _pos(record["pos"]) or cell_pos
            form = None if text == MISSING_MARK else read_form(text)
            if record["defectiveness tag"]:
                # The standard lets such a row show what the form would be.
                form = DEFECTIVE
            yield (
                FormRow(lemma, features or cell.replace(".", ";"), form, pos, homograph, line),
                bool(features),
            )

    def _records(self, sheet: Sheet, *columns: str) -> Iterator[tuple[int, dict[str, str]]]:
        for heading in sheet.other_headings(columns):
            self._note("Columns that were not read", f"{heading} in {sheet.name}")
        return sheet.records(columns, self._problems)

    def _read_lexemes(self, sources: list[Source]) -> None:
        for source in sources:
            sheet = self.sheet(source, "lexeme id")
            for _, record in self._records(sheet, "lexeme id", "label", "pos", "unimorph pos", "homograph"):
                lemma = record["label"] or record["lexeme id"]
                pos = _pos(record["pos"]) or record["unimorph pos"].upper()[:20]
                homograph = (
                    int(record["homograph"]) if re.fullmatch("[1-9][0-9]{0,5}", record["homograph"]) else 1
                )
                self._lexemes.add(record["lexeme id"], lemma, pos, homograph)

    def _read_cells(self, sources: list[Source]) -> dict[str, tuple[str, str]]:
        """A mapping to UniMorph is used only where it keeps the cells apart."""
        sheets = [self.sheet(source, "cell id") for source in sources]
        records = [
            record for sheet in sheets for _, record in self._records(sheet, "cell id", "unimorph", "pos")
        ]
        uses = Counter(feature_set(record["unimorph"]) for record in records)
        return {
            record["cell id"]: (
                record["unimorph"] if uses[feature_set(record["unimorph"])] == 1 else "",
                _pos(record["pos"]),
            )
            for record in records
        }


def _tables(metadata: Source, find: Callable[[str], Source]) -> Tables:
    metadata.require_size(MAX_METADATA_BYTES)
    try:
        with metadata.open() as stream:
            resources = json.load(stream)["resources"]
        paths = {
            str(it["name"]): [it["path"]] if isinstance(it["path"], str) else [*it["path"]]
            for it in resources
        }
        tables = {name: files for name, files in paths.items() if files[0].lower().endswith((".csv", ".tsv"))}
    except json.JSONDecodeError as error:
        metadata.refuse(error.lineno, f"this is not JSON: {error.msg}.")
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        metadata.refuse(
            None, "this is not the metadata of a Paralex package, whose resources have names and paths."
        )
    if "forms" not in tables and "paradigms" in tables:
        # Its name in early versions of the standard.
        tables["forms"] = tables.pop("paradigms")
    if "forms" not in tables:
        metadata.refuse(None, "the package has no table called forms.")
    read = ("forms", "lexemes", "cells")
    return {name: [find(str(path)) for path in files if name in read] for name, files in tables.items()}


def _beside(metadata: Source, path: str) -> Source:
    folder = metadata.path.parent.resolve()
    if "\0" in path or not (folder / path).resolve().is_relative_to(folder):
        metadata.refuse(None, f"the path {quoted(path)} leads out of the package.")
    return Source(folder / path, encoding=metadata.named_encoding)


def _unzipped_tables(source: Source, folder: Path) -> Tables:
    try:
        with zipfile.ZipFile(source.path) as archive:
            source.require_size(MAX_FILE_BYTES, sum(member.file_size for member in archive.infolist()))
            names = [name for name in archive.namelist() if not PurePosixPath(name).name.startswith(".")]

            def extract(name: str) -> Source:
                if name not in names:
                    source.refuse(None, f"the package names the file {quoted(name)}, which it does not hold.")
                path = folder / str(names.index(name))
                if not path.exists():
                    with archive.open(name) as member, path.open("wb") as file:
                        shutil.copyfileobj(member, file)
                return Source(path, f"{source.name}: {name}", source.named_encoding)

            found = [name for ending in ("package.json", ".json") for name in names if name.endswith(ending)]
            if not found:
                source.refuse(None, "this is no Paralex package, as it holds no JSON file of metadata.")
            return _tables(
                extract(found[0]), lambda path: extract(str(PurePosixPath(found[0]).parent / path))
            )
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        source.refuse(None, "the zip file is damaged or has a password.")
