"""The formats that the apps offer.

Each app lists its own in a module `transfer/formats.py`, as IMPORTERS, LAYOUTS and EXPORTERS. Functions
are named by dotted path, so a format's code is loaded only when it is used.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from django.apps import apps

from lexicon.errors import Refusal

T = TypeVar("T")


@dataclass(frozen=True)
class Importer:
    """`function(run: ImportRun, source: Source)` stores a file.

    A file is in this format if it has one of `probed_suffixes` and `probe(source)` says so, or else if it
    has one of `suffixes`. `*` stands for any suffix that no format has. `prepare(source, reading)` reads the
    file before the language is locked, and the function finds its result in `run.prepared`.
    """

    name: str
    label: str
    function: str
    prepare: str
    suffixes: tuple[str, ...] = ()
    probed_suffixes: tuple[str, ...] = ()
    probe: str = ""


@dataclass(frozen=True)
class Layout:
    """A kind of spreadsheet, which `recognises(columns)` knows and `function(run, sheet)` stores.

    A header that fits several layouts has the one of the lowest `rank`.
    """

    columns: str
    recognises: str
    function: str
    rank: int


@dataclass(frozen=True)
class Exporter:
    """`function(run: ExportRun)` yields text or bytes.

    `has_content(language)` is false where the file would be empty, and so is not offered.
    `version(language)` gives a value that changes whenever the export does; by default that is any change
    to the language. A release holds each format for which `released(language)` is true.
    """

    name: str
    label: str
    function: str
    filename: str
    has_content: str
    kinds: tuple[str, ...] = ()
    version: str | None = None
    released: str | None = None


def _declared(name: str) -> list[Any]:
    offering = [app for app in apps.get_app_configs() if Path(app.path, "transfer", "formats.py").exists()]
    return [
        item
        for app in sorted(offering, key=lambda app: app.name)
        for item in getattr(import_module(f"{app.name}.transfer.formats"), name, ())
    ]


@cache
def importers() -> Mapping[str, Importer]:
    return {importer.name: importer for importer in _declared("IMPORTERS")}


@cache
def layouts() -> list[Layout]:
    return sorted(_declared("LAYOUTS"), key=lambda layout: layout.rank)


@cache
def exporters() -> Mapping[str, Exporter]:
    return {exporter.name: exporter for exporter in _declared("EXPORTERS")}


def named(formats: Mapping[str, T], name: str) -> T:
    if name.lower() not in formats:
        raise Refusal(f"There is no format “{name}”. Choose one of: {', '.join(sorted(formats))}.")
    return formats[name.lower()]
