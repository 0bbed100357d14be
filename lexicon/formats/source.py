"""An input file, as numbered lines of NFC text."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path, PurePath
from typing import IO, NamedTuple, NoReturn, cast

from lexicon.formats.letters import tidy
from lexicon.formats.limits import MAX_FILE_BYTES, MAX_LINE_LENGTH
from lexicon.formats.problems import refuse

_BLOCK = 1024**2
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
NAME_THE_ENCODING = "Save it as UTF-8, or give the option “Encoding”, such as cp1250."
_UNDECODED = re.compile("[\x00\udc80-\udcff]")


class _Survey(NamedTuple):
    size: int
    sample: bytes


class Source:
    """A file to import, gzipped or not.

    `name` is given for an upload, whose path means nothing to its user.
    """

    def __init__(self, path: Path | str, name: str | None = None, encoding: str | None = None) -> None:
        self.path = Path(path)
        self.name = name or self.path.name
        self.is_upload = name is not None
        self.named_encoding = encoding or None
        self.characters_read = 0
        # Those that it may be in, besides Unicode. An import names the ones that can write its language.
        self.code_pages: Sequence[str] = ["cp1252", "euc-jp"]

    @property
    def suffix(self) -> str:
        """The extension, in lower case and apart from `.gz`."""
        return PurePath(self.name.lower().removesuffix(".gz")).suffix

    @property
    def size(self) -> int:
        """Bytes after unzipping."""
        return self._survey.size

    @property
    def share_read(self) -> float:
        return min(self.characters_read / (self.size or 1), 1)

    @cached_property
    def encoding(self) -> str:
        """The encoding that the user named, or that the file shows."""
        if self.named_encoding:
            try:
                "a".encode(self.named_encoding)
            except (LookupError, ValueError):
                self.refuse(
                    None, f"there is no encoding called “{self.named_encoding}”. Try utf-8 or cp1252."
                )
            return codecs.lookup(self.named_encoding).name
        import chardet

        found = chardet.detect(
            self._survey.sample,
            max_bytes=2 * _BLOCK,
            include_encodings=[*UNICODE, *self.code_pages],
            no_match_encoding=None,
            compat_names=False,
        )
        return found["encoding"] or self.refuse(
            None, f"it is not text in a usual encoding. {NAME_THE_ENCODING}"
        )

    def lines(self, normalize: Callable[[str], str] = tidy) -> Iterator[tuple[int, str]]:
        """Each line with its number, without its line break or a byte-order mark."""
        self.require_size(MAX_FILE_BYTES)
        self.characters_read = number = 0
        with self.open() as stream:
            text = io.TextIOWrapper(stream, self.encoding, errors="surrogateescape")
            try:
                for number, line in enumerate(iter(partial(text.readline, MAX_LINE_LENGTH + 2), ""), 1):
                    self.characters_read += len(line)
                    line = line.removesuffix("\n")
                    if len(line) > MAX_LINE_LENGTH:
                        self.refuse(number, f"the line is longer than {MAX_LINE_LENGTH:,} characters.")
                    if "\x00" in line or not line.isascii():
                        if _UNDECODED.search(line):
                            self._refuse_bytes(number)
                        line = normalize(line)
                    yield number, line
            except UnicodeError:
                self._refuse_bytes(number + 1)

    def text(self, normalize: Callable[[str], str] = tidy) -> str:
        """The whole file, each line ending in a line feed."""
        return "".join(f"{line}\n" for _, line in self.lines(normalize))

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The unzipped bytes."""
        try:
            with self.path.open("rb") as stream:
                zipped = stream.peek(2).startswith(b"\x1f\x8b")
                yield cast("IO[bytes]", gzip.GzipFile(fileobj=stream)) if zipped else stream
        except (gzip.BadGzipFile, EOFError, zlib.error):
            self.refuse(None, "the gzip file is damaged or cut short.")
        except OSError as error:
            self.refuse(None, f"cannot be read: {error.strerror}.")

    def require_size(self, limit: int, size: int | None = None) -> None:
        if (self.size if size is None else size) > limit:
            self.refuse(None, f"the file is larger than {limit // 1024**2:,} MiB when unzipped. Split it.")

    def refuse(self, line: int | None, message: str) -> NoReturn:
        refuse(self.name, line, message)

    def _refuse_bytes(self, line: int) -> NoReturn:
        self.refuse(
            line,
            f"this line is not {self.encoding} text: the file is binary, damaged or in another encoding. "
            + NAME_THE_ENCODING,
        )

    @cached_property
    def _survey(self) -> _Survey:
        size, sample = 0, b""
        if self.path.exists() and not self.path.is_file():
            self.refuse(None, "this is a folder or a pipe, not a file.")
        with self.open() as stream:
            while block := stream.read(_BLOCK):
                size += len(block)
                self.require_size(MAX_FILE_BYTES, size)
                if not sample or (sample.isascii() and not block.isascii()):
                    sample = sample[:200] + block
        return _Survey(size, sample)
