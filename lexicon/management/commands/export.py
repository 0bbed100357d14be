import gzip
import os
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from lexicon.commands import LanguageCommand
from lexicon.errors import Refusal
from lexicon.languages import existing_language
from lexicon.progress import Progress, progress_bar, silent
from lexicon.releases import existing_release
from lexicon.transfer.exporting import Export, export
from lexicon.transfer.registry import exporters, named


class Command(LanguageCommand):
    help = "Export a language. What the format cannot hold is listed on standard error."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--format", required=True, metavar="F", help=", ".join(sorted(exporters())))
        parser.add_argument(
            "--output",
            type=Path,
            metavar="PATH",
            help="a file or a folder (default: standard output); a sheet may end in .csv, .tsv or .xlsx",
        )
        parser.add_argument("--release", metavar="NAME", help="export a frozen release")

    def handle(self, *args: Any, **options: Any) -> None:
        path = None if options["output"] == Path("-") else options["output"]
        # A bar would be drawn in the midst of text that goes to the same terminal.
        with progress_bar() if path or not sys.stdout.isatty() else nullcontext(silent) as progress:
            result = self._export(path, options, progress)
        for omission in result.omissions():
            self.stderr.write(omission, style_func=str)

    def _export(self, path: Path | None, options: dict[str, Any], progress: Progress) -> Export:
        language = existing_language(options["language"])
        extension = Path(path.name.lower().removesuffix(".gz")).suffix[1:] if path else ""
        exporter = named(exporters(), options["format"])
        result = export(
            language,
            None,
            options["format"],
            kind=extension if extension in exporter.kinds else "",
            release=existing_release(language, options["release"]) if options["release"] else None,
            progress=progress,
        )
        is_package = result.filename.endswith(".zip")
        if path is None:
            if is_package and sys.stdout.isatty():
                raise Refusal("This format is several files. Name a folder or a .zip file with --output.")
            self.print_bytes(result.stream())
        elif is_package and extension != "zip":
            _unpack(result.stream(), path)
        else:
            # In a grammar's folder, a release's file must have the usual name.
            name = exporter.filename if options["release"] else result.filename
            _save(result.stream(), path / name if path.is_dir() else path)
        return result


def _save(blocks: Iterator[bytes], path: Path) -> None:
    """A file is replaced only by a whole export, so a failure never leaves half a lexicon."""
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            device.writelines(blocks)
        return
    target = path.resolve()
    partial = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        with partial.open("wb") as file:
            if path.suffix == ".gz":
                with gzip.GzipFile("", "wb", 6, file, mtime=0) as zipped:
                    zipped.writelines(blocks)
            else:
                file.writelines(blocks)
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from error
    finally:
        partial.unlink(missing_ok=True)


def _unpack(blocks: Iterator[bytes], folder: Path) -> None:
    with tempfile.TemporaryFile() as file:
        file.writelines(blocks)
        zipfile.ZipFile(file).extractall(folder)
