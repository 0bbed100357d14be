"""What an importer works with: first to read a file, with no lock held, and then to store it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from django.db.models import QuerySet

from lexicon.bulk import chunks
from lexicon.changes import rely_on
from lexicon.formats.problems import Problems, ToldOnce, quoted
from lexicon.formats.source import Source
from lexicon.formats.spool import Spool
from lexicon.lexemes import LexemeKey, lexeme_ids
from lexicon.models import Change, Language, Lexeme
from lexicon.parts_of_speech import NAMES, known_pos
from lexicon.progress import Progress
from lexicon.transfer.alphabet import Alphabet
from lexicon.transfer.superseded import superseded
from lexicon.transfer.tally import Tally

T = TypeVar("T")
ROWS_A_REPORT = 5000


@dataclass(frozen=True)
class Options:
    # For the rows of a sheet that name no part of speech.
    pos: str = ""
    # The part of speech that each of a file's own labels stands for.
    pos_labels: Mapping[str, str] = field(default_factory=dict)
    spaced_segments: bool = False
    opaque_lemmas: bool = False
    pipeline: str = ""
    # Where the file and the lexicon disagree on a cell or an entry, the file wins.
    replace: bool = False


@dataclass
class Reading:
    """An importer adds faults to `problems` and reads on. Any one of them stops the import."""

    language: Language
    alphabet: Alphabet
    options: Options
    progress: Progress
    # Whether the user named the format.
    named_format: bool = False
    problems: Problems = field(default_factory=Problems)
    tally: Tally = field(default_factory=Tally)

    def spool(self, source: Source, rows: Iterable[T]) -> Spool[T]:
        """Read all the rows of a file now, to store them later."""
        spool = Spool[T]()
        for chunk in chunks(rows, ROWS_A_REPORT):
            self.progress(f"Reading {source.name}", source.share_read)
            spool.extend(chunk)
        return spool


class ImportRun:
    def __init__(self, change: Change, reading: Reading, sources: Sequence[Source]) -> None:
        self.change, self.language, self.sources = change, change.language, sources
        self.options, self.progress = reading.options, reading.progress
        self.problems, self.tally = reading.problems, reading.tally
        self.notes: list[str] = []
        # Each cell that gains a second form which the file does not have beside the first.
        self.rivals: list[str] = []
        self.unknown_labels: dict[str, None] = {}
        # How many new lexemes have no part of speech, and would take one.
        self.unclassified = 0
        # The file at hand, what reading it gave, and the rows of that by which progress is told.
        self.source: Source | None = None
        self.prepared: Any = None
        self.rows: Spool[Any] | None = None
        self.identifiers: set[str] = set()
        self._told: set[LexemeKey] = set()
        self.is_first = not self.language.lexemes.exists()

    @property
    def pos(self) -> str:
        return self.options.pos

    def note(self, message: str) -> None:
        """Tell the user something about the current file that is no fault."""
        self.notes.append(f"{self.source.name}: {message}" if self.source else message)

    def advance(self, fraction: float | None = None) -> None:
        """Report progress through the current file."""
        if source := self.source:
            read = (self.rows or source).share_read
            self.progress(f"Importing {source.name}", read if fraction is None else fraction)

    def pos_of(self, label: str) -> str:
        """The part of speech that a file's label stands for."""
        pos = self.options.pos_labels.get(label.lower(), known_pos(label))
        if pos is None:
            self.unknown_labels[label.lower()] = None
            raise ToldOnce(
                f"{quoted(label.lower())} is no part of speech that Lexwright knows. "
                f"Say which it stands for with the option “Labels”: {', '.join(NAMES)}."
            )
        return pos

    def lexeme_ids(self, keys: Iterable[LexemeKey], revive: bool = False) -> dict[LexemeKey, int]:
        """Find or add lexemes. One that was renamed, merged or deleted is left out, unless `revive`."""
        keys = list(dict.fromkeys(keys))
        for key in (key for key in keys if key in self._gone and not revive):
            if key not in self._told:
                self._told.add(key)
                self.tally.add(
                    "Lexemes passed over, having been renamed, merged or deleted in Lexwright", key.lemma
                )
        ids = lexeme_ids(self.change, (key for key in keys if revive or key not in self._gone))
        self.repeats(Lexeme.objects.filter(pk__in=ids.values()))
        return ids

    def is_gone(self, key: LexemeKey) -> bool:
        return key in self._gone

    def repeats(self, rows: QuerySet[Any]) -> None:
        """Note that the file has these rows too, whichever earlier import stored them."""
        if not self.is_first:
            rely_on(self.change, rows.values_list("changed_in", flat=True).distinct())

    @cached_property
    def _gone(self) -> set[LexemeKey]:
        former = {LexemeKey(*key) for key in superseded(self.language, Lexeme, *LexemeKey._fields)}
        for chunk in chunks(list(former)):
            present = self.language.lexemes.filter(lemma__in={key.lemma for key in chunk})
            former.difference_update(present.values_list(*LexemeKey._fields))
        return former
