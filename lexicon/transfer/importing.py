"""The one import operation."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db import Error
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from lexicon.bulk import CHUNK, chunks
from lexicon.changes import models_of, record
from lexicon.differences import owner_of
from lexicon.formats.problems import InputError, Problem, quoted, refuse
from lexicon.formats.source import UNICODE, Source
from lexicon.language_settings import change_settings, describe_settings
from lexicon.models import Change, Entry, Language, Revision, Role, Tracked
from lexicon.parts_of_speech import clean_pos
from lexicon.progress import Progress, silent
from lexicon.roles import require
from lexicon.snapshots import rehearsal
from lexicon.transfer.alphabet import Alphabet
from lexicon.transfer.registry import Importer, importers, named
from lexicon.transfer.runs import ImportRun, Options, Reading

EXAMPLES = 5
LISTED_RIVALS = 1000


@dataclass(frozen=True)
class Count:
    """What became of one kind of record."""

    kind: str
    added: int
    changed: int
    removed: int
    added_examples: list[str]
    changed_examples: list[str]
    removed_examples: list[str]

    def __str__(self) -> str:
        figures = {"added": self.added, "changed": self.changed, "removed": self.removed}
        return f"{self.kind}: " + ", ".join(
            f"{number:,} {verb}" for verb, number in figures.items() if number
        )


@dataclass
class ImportReport:
    """`change_id` is None where nothing was stored. Only a dry run returns `problems`."""

    counts: list[Count] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    change_id: int | None = None
    # The first of the cells that gain a rival form, and how many there are.
    rivals: list[str] = field(default_factory=list)
    rival_count: int = 0
    # What a preview can ask about: labels that name no part of speech, and how many lexemes lack one.
    unknown_labels: list[str] = field(default_factory=list)
    unclassified: int = 0

    @property
    def summary(self) -> str:
        if self.problems:
            return f"Refused: {len(self.problems)} problem{'' if len(self.problems) == 1 else 's'}"
        return "; ".join(map(str, self.counts)) or "Nothing new"


class _Task(NamedTuple):
    source: Source
    importer: Importer
    prepared: object


def import_files(
    language: Language,
    user: User | None,
    sources: Sequence[Source],
    format: str | None = None,
    *,
    dry_run: bool = False,
    progress: Progress = silent,
    **options: Any,
) -> ImportReport:
    """Store all the files as one change, or raise InputError with every problem and store nothing."""
    files = Import(language, user, sources, format, progress, **options)
    return files.preview() if dry_run else files.read().store()


class Import:
    """The two halves of an import. Only storing holds the language's lock."""

    def __init__(
        self,
        language: Language,
        user: User | None,
        sources: Sequence[Source],
        format: str | None = None,
        progress: Progress = silent,
        pos: str = "",
        pos_labels: Mapping[str, str] | None = None,
        **options: Any,
    ) -> None:
        require(user, language, Role.LEXICOGRAPHER)
        self.language, self.user, self.sources = language, user, sources
        self._importer = named(importers(), format) if format else None
        self._alphabet = Alphabet(language)
        labels = {label.strip().lower(): clean_pos(meant) for label, meant in (pos_labels or {}).items()}
        self._reading = Reading(
            language, self._alphabet, Options(clean_pos(pos), labels, **options), progress, bool(format)
        )
        self._tasks: list[_Task] = []
        self._run: ImportRun | None = None

    def read(self) -> "Import":
        for source in self.sources:
            source.code_pages = self._alphabet.code_pages
            with self._reading.problems.catching():
                importer = self._importer or _importer_for(source)
                prepared = import_string(importer.prepare)(source, self._reading)
                if source.characters_read:
                    self._alphabet.check_decoding(source)
                self._tasks.append(_Task(source, importer, prepared))
        return self

    def store(self, rehearsed: bool = False) -> ImportReport:
        try:
            with record(self.language, self.user, Change.Action.IMPORT, rehearsed=rehearsed) as change:
                self.language.refresh_from_db()
                report = self._store_within(change)
                change.summary = (
                    f"Imported {', '.join(source.name for source in self.sources)} ({report.summary})"
                )
        except BaseException:
            with suppress(Error):
                self.language.refresh_from_db()
            raise
        report.change_id = None if rehearsed else change.pk
        return report

    def preview(self) -> ImportReport:
        """Report what storing would do, or why it would be refused."""
        try:
            self.read()
            with rehearsal():
                return self.store(rehearsed=True)
        except InputError as error:
            return ImportReport(
                problems=error.problems, unknown_labels=[*self._run.unknown_labels] if self._run else []
            )
        finally:
            self.language.refresh_from_db()

    def _store_within(self, change: Change) -> ImportReport:
        run = self._run = ImportRun(change, self._reading, self.sources)
        change_settings(
            change,
            **{name: True for name in ("spaced_segments", "opaque_lemmas") if getattr(run.options, name)},
        )
        for source, importer, run.prepared in self._tasks:
            run.source, run.rows = source, None
            with run.problems.catching():
                run.advance(0)
                import_string(importer.function)(run, source)
            if source.characters_read and not source.named_encoding and source.encoding not in UNICODE:
                run.note(f"read as {source.encoding}.")
        run.problems.check()
        self._refuse_lost_letters(run)
        counts = list(_counts(change))
        if settings := describe_settings(change):
            counts.append(Count("settings of the language", 0, len(settings), 0, [], settings, []))
        return ImportReport(
            counts,
            run.notes + run.tally.lines(),
            rivals=run.rivals[:LISTED_RIVALS],
            rival_count=len(run.rivals),
            unclassified=run.unclassified,
        )

    def _refuse_lost_letters(self, run: ImportRun) -> None:
        texts = [source for source in self.sources if source.characters_read]
        in_code_page = any(not source.encoding.startswith("utf") for source in texts)
        if damaged := list(islice(self._alphabet.lost_letters(run.change, in_code_page), EXAMPLES)):
            refuse(
                ", ".join(source.name for source in self.sources),
                None,
                f"a question mark stands in place of a letter: {', '.join(map(quoted, damaged))}. "
                "The file was saved in an encoding that lacks those letters. Save the original as UTF-8.",
            )


def _importer_for(source: Source) -> Importer:
    claimed = any(source.suffix in importer.suffixes for importer in importers().values())
    for importer in importers().values():
        probed = source.suffix in importer.probed_suffixes or (
            "*" in importer.probed_suffixes and not claimed
        )
        if probed and import_string(importer.probe)(source):
            return importer
    for importer in importers().values():
        if source.suffix in importer.suffixes:
            return importer
    advice = (
        "Save a sheet as .csv, with the heading “lemma” above the words. "
        f"For another file, give the option “Format”: {', '.join(importers())}."
    )
    raise InputError([Problem(source.name, None, f"its format is not clear. {advice}")])


def _counts(change: Change) -> Iterator[Count]:
    for model in models_of(Tracked):
        touched = model._default_manager.filter(changed_in=change).order_by("pk")
        new, old = touched.filter(created_in=change), touched.exclude(created_in=change)
        revisions = change.revisions.filter(model=model._meta.label)
        revised = revisions.count()
        added, changed = new.count(), old.count() if revised else 0
        if added or revised:
            shown = EXAMPLES if model.__str__ is not Tracked.__str__ else 0
            removed = revised - changed
            samples = (
                new[: min(shown, added)],
                old[: min(shown, changed)],
                islice(_removed(model, revisions), min(shown, removed)),
            )
            examples = (list(map(_example, rows)) for rows in samples)
            yield Count(str(model._meta.verbose_name_plural), added, changed, removed, *examples)


def _removed(model: type[Tracked], revisions: QuerySet[Revision]) -> Iterator[Tracked]:
    for images in chunks(revisions.order_by("pk").values_list("before", flat=True).iterator(CHUNK)):
        standing = model._default_manager.filter(pk__in=[image["id"] for image in images])
        kept = set(standing.values_list("pk", flat=True))
        yield from (model(**image) for image in images if image["id"] not in kept)


def _example(row: Tracked) -> str:
    owner = "" if isinstance(row, Entry) else owner_of(row)
    return f"{row} ({owner})" if owner else str(row)
