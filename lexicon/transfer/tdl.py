"""A TDL lexicon, in and out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.db.models import Count, Max, Sum

from lexicon.bulk import CHUNK, chunks
from lexicon.changes import create_rows, update_rows
from lexicon.entries import STEP, Conventions, last_position, rewrite
from lexicon.formats.grammar_types import defines_types
from lexicon.formats.problems import quoted
from lexicon.formats.source import Source
from lexicon.formats.tdl import TdlEntry, read_lexicon, read_text, write_lexicon
from lexicon.formats.tdl_text import fold
from lexicon.lexemes import lexeme_ids
from lexicon.models import Change, Entry, Language, Origin
from lexicon.transfer.exporting import ExportRun
from lexicon.transfer.grammar_types import import_types
from lexicon.transfer.importing import ImportRun
from lexicon.transfer.superseded import PASSED_OVER, superseded

_WRITTEN = ["lexeme", "identifier", "type", "preposition", "before", "tdl", "after", "position"]


class _Stored(NamedTuple):
    pk: int
    position: int
    before: str
    tdl: str
    after: str


def import_tdl(run: ImportRun, source: Source) -> None:
    """Add the entries that are new and update the others, by identifier. Nothing is deleted."""
    lexicon = read_lexicon(read_text(source), source.name, run.problems)
    if run.problems:
        return
    if defines_types(lexicon):
        run.note("read as the grammar's types, since it defines a hierarchy and not words.")
        import_types(run, source)
        return
    if not lexicon.entries:
        run.note("it has no entries, so nothing of it is kept.")
    for line, directive in lexicon.directives:
        what = "Includes, whose files must be imported too" if ":include" in directive else "Directives"
        run.tally.add(f"{what}, kept only as comments", f"{directive} ({source.name}, line {line})")
    rows = run.language.entries.values_list("folded_identifier", *_Stored._fields)
    by_key = {row[0]: _Stored(*row[1:]) for row in rows.iterator(CHUNK)}
    stored = [by_key.pop(fold(entry.identifier), None) for entry in lexicon.entries]
    if by_key and any(stored):
        run.note(f"entries that are stored but not in this file were kept: {len(by_key):,}.")
    for entry, old in zip(lexicon.entries, stored, strict=True):
        if old and old.tdl != entry.tdl and fold(entry.identifier) in run.identifiers:
            message = f"{quoted(entry.identifier)} is also defined in another file of this import."
            run.problems.add(source.name, entry.line, message)
    run.identifiers.update(fold(entry.identifier) for entry in lexicon.entries)
    _store(run, *_without_superseded(run, lexicon.entries, stored))


def export_tdl(run: ExportRun) -> Iterator[str]:
    entries = run.language.entries.order_by("position", "pk")
    return write_lexicon(run.read(entries.values_list("before", "tdl", "after")))


def version(language: Language) -> object:
    """Changes only with the entries, so that work on forms does not make a grammar compile again."""
    state = language.entries.aggregate(Count("pk"), Sum("pk"), Sum("changed_in"), last=Max("changed_in"))
    return state, language.changes.filter(pk=state["last"]).values_list("at").first()


def is_released(language: Language) -> bool:
    return True


def _without_superseded(
    run: ImportRun, entries: list[TdlEntry], stored: list[_Stored | None]
) -> tuple[list[TdlEntry], list[_Stored | None]]:
    """A file that was fetched before a colleague's edit holds the entry's old text, which must not win."""
    old_texts = {
        "".join(parts).strip() for parts in superseded(run.language, Entry, "before", "tdl", "after")
    }
    kept = []
    for entry, old in zip(entries, stored, strict=True):
        text = (entry.before + entry.tdl + entry.after).strip()
        if text not in old_texts or (old and text == (old.before + old.tdl + old.after).strip()):
            kept.append((entry, old))
        else:
            run.tally.add(PASSED_OVER, entry.identifier)
    return [entry for entry, _ in kept], [old for _, old in kept]


def _store(run: ImportRun, entries: list[TdlEntry], stored: list[_Stored | None]) -> None:
    positions = _positions(stored, last_position(run.language))
    unchanged = _same_text(entries, stored)
    conventions = Conventions(run.language)
    for chunk in chunks(range(len(stored))):
        run.advance(chunk[0] / len(stored))
        _add(run, conventions, [(entries[n], positions[n]) for n in chunk if stored[n] is None])
        edited = {
            old.pk: n
            for n in chunk
            if (old := stored[n]) and not (unchanged[n] and old.position == positions[n])
        }
        _update(run, conventions, {pk: (entries[n], positions[n]) for pk, n in edited.items()})


def _update(run: ImportRun, conventions: Conventions, placed: dict[int, tuple[TdlEntry, int]]) -> None:
    rows = Entry.objects.filter(pk__in=placed)
    # A file does not say what it was fetched from, so this may or may not build on the edit.
    edited_here = rows.exclude(changed_in__action=Change.Action.IMPORT)
    for pk, identifier, tdl in edited_here.values_list("pk", "identifier", "tdl"):
        if tdl != placed[pk][0].tdl:
            run.tally.add("Replaced by the file's text, though last written in Lexwright", identifier)
    update_rows(run.change, rows)
    entries = list(rows.select_related("lexeme"))
    for entry in entries:
        written, entry.position = placed[entry.pk]
        entry.before, entry.after = written.before, written.after
        rewrite(run.change, conventions, entry, written)
    # One statement for all, several times faster than bulk_update.
    Entry.objects.bulk_create(entries, update_conflicts=True, unique_fields=["id"], update_fields=_WRITTEN)


def _add(run: ImportRun, conventions: Conventions, placed: list[tuple[TdlEntry, int]]) -> None:
    keys = [conventions.lexeme_of(entry) for entry, _ in placed]
    lexemes = lexeme_ids(run.change, keys)
    rows = (
        (
            *(lexemes[key], entry.identifier, entry.types[0].lower(), conventions.preposition_of(entry)),
            *(entry.before, entry.tdl, entry.after, position, fold(entry.identifier)),
        )
        for key, (entry, position) in zip(keys, placed, strict=True)
    )
    create_rows(
        run.change,
        Entry,
        [*_WRITTEN, "folded_identifier"],
        rows,
        language=run.language.pk,
        origin=Origin.IMPORTED.value,
    )


def _same_text(entries: Sequence[TdlEntry], stored: Sequence[_Stored | None]) -> list[bool]:
    """Where two files meet in an export, the text between two entries may be shared out differently."""
    same = [old is not None and old.tdl == new.tdl for new, old in zip(entries, stored, strict=True)]
    padded = [None, *zip(entries, stored, strict=True), None]
    for index in range(len(entries) + 1):
        above, below = padded[index : index + 2]
        old_after, new_after = (above[1].after, above[0].after) if above and above[1] else ("", "")
        old_before, new_before = (below[1].before, below[0].before) if below and below[1] else ("", "")
        if old_after + old_before != new_after + new_before:
            if old_after != new_after:
                same[index - 1] = False
            if old_before != new_before:
                same[index] = False
    return same


def _positions(stored: Sequence[_Stored | None], last: int) -> list[int]:
    """Known entries share out their old places in the file's order, and new ones are spread between them."""
    places = iter(sorted(old.position for old in stored if old))
    positions: list[int] = []
    waiting = 0
    for old in stored:
        if old is None:
            waiting += 1
            continue
        place = next(places)
        floor = positions[-1] if positions else place - STEP // 2
        positions += [floor + (place - floor) * n // (waiting + 1) for n in range(1, waiting + 1)]
        positions.append(place)
        waiting = 0
    return positions + [last + n * STEP for n in range(1, waiting + 1)]
