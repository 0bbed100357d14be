"""The one import operation."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from lexicon.bulk import CHUNK, chunks
from lexicon.changes import models_of, record
from lexicon.formats.problems import InputError, Problem, Problems
from lexicon.formats.source import Source
from lexicon.models import Change, Entry, Language, Revision, Role, Tracked
from lexicon.parts_of_speech import clean_pos
from lexicon.progress import Progress, silent
from lexicon.roles import require
from lexicon.transfer.registry import Importer, importers, named
from lexicon.transfer.tally import Tally

EXAMPLES = 5


@dataclass
class ImportRun:
    """What an importer works with. It adds faults to `problems` and reads on; any one undoes the import."""

    change: Change
    sources: Sequence[Source]
    progress: Progress
    problems: Problems
    # For the rows of a sheet that name no part of speech.
    pos: str = ""
    notes: list[str] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)
    source: Source | None = None
    prepared: Any = None
    identifiers: set[str] = field(default_factory=set)

    @property
    def language(self) -> Language:
        return self.change.language

    def note(self, message: str) -> None:
        """Tell the user something about the current file that is no fault."""
        self.notes.append(f"{self.source.name}: {message}" if self.source else message)

    def advance(self, fraction: float | None = None) -> None:
        """Report progress through the current file: by default, how much of it has been read."""
        if source := self.source:
            self.progress(f"Importing {source.name}", source.share_read if fraction is None else fraction)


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
    pos: str = "",
    spaced_segments: bool = False,
    opaque_lemmas: bool = False,
    pipeline: str = "",
    progress: Progress = silent,
) -> ImportReport:
    """Store all the files as one change, or raise InputError with every problem and store nothing."""
    require(user, language, Role.LEXICOGRAPHER)
    chosen = named(importers(), format) if format else None
    pos, problems, tasks = clean_pos(pos), Problems(), []
    try:
        for source in sources:
            with problems.catching():
                tasks.append(_prepare(source, chosen, progress, pipeline))
        with transaction.atomic():
            with record(language, user, Change.Action.IMPORT) as change:
                language.refresh_from_db()
                language.spaced_segments |= spaced_segments
                language.opaque_lemmas |= opaque_lemmas
                run = ImportRun(change, sources, progress, problems, pos)
                for task in tasks:
                    with problems.catching():
                        _store(run, task)
                problems.check()
                report = ImportReport(list(_counts(change)), run.notes + run.tally.lines())
                change.summary = f"Imported {', '.join(source.name for source in sources)} ({report.summary})"
            language.save(update_fields=["spaced_segments", "opaque_lemmas"])
            if dry_run:
                transaction.set_rollback(True)
            else:
                report.change_id = change.pk
    except InputError as error:
        if not dry_run:
            raise
        report = ImportReport(problems=error.problems)
    finally:
        language.refresh_from_db()
    return report


def _prepare(source: Source, chosen: Importer | None, progress: Progress, pipeline: str) -> _Task:
    importer = chosen or _importer_for(source)
    return _Task(
        source, importer, importer.prepare and import_string(importer.prepare)(source, progress, pipeline)
    )


def _store(run: ImportRun, task: _Task) -> None:
    source = run.source = task.source
    run.prepared = task.prepared
    run.advance(0)
    import_string(task.importer.function)(run, source)
    if (
        source.characters_read
        and not source.named_encoding
        and not source.encoding.startswith(("ascii", "utf"))
    ):
        run.note(f"read as {source.encoding}. If letters look wrong, undo and name the encoding.")


def _importer_for(source: Source) -> Importer:
    for importer in importers().values():
        if source.suffix in importer.probed_suffixes and import_string(importer.probe)(source):
            return importer
    for importer in importers().values():
        if source.suffix in importer.suffixes:
            return importer
    advice = (
        "Save a sheet or a list of words as .csv, with the heading “lemma” above the words. "
        f"For another file, name its --format: {', '.join(importers())}."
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
            shown = EXAMPLES if "__str__" in vars(model) else 0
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
    """A form or a comment means little without its lexeme and cell."""
    owners = []
    for name in () if isinstance(row, Entry) else ("lexeme", "cell"):
        # A removed row's cell may have gone with it.
        with suppress(AttributeError, ObjectDoesNotExist):
            owners.append(str(getattr(row, name)))
    return f"{row} ({', '.join(owners)})" if owners else str(row)
