"""A TDL lexicon, in and out."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from django.db.models import Count, Max, Sum

from lexicon.bulk import chunks
from lexicon.changes import create_rows, rely_on, update_rows
from lexicon.entries import STEP, last_position, rewrite
from lexicon.entry_conventions import Conventions
from lexicon.formats.grammar_types import Content, content_of
from lexicon.formats.problems import quoted
from lexicon.formats.source import Source
from lexicon.formats.spool import Spool
from lexicon.formats.tdl import Directive, TdlEntry, read_blocks, read_entries, write_lexicon
from lexicon.formats.tdl_text import fold
from lexicon.lexemes import lexeme_ids
from lexicon.models import Entry, Language, Origin
from lexicon.transfer.exporting import ExportRun
from lexicon.transfer.grammar_types import Names, import_names, read_names
from lexicon.transfer.local_edits import LocalEdits, StoredEntry
from lexicon.transfer.runs import ImportRun, Reading

_AT_ONCE = 3000
_WRITTEN = ["lexeme", "identifier", "type", "preposition", "before", "tdl", "after", "position"]


# An entry of the file, and the stored one that has its identifier.
_Pair = tuple[TdlEntry, StoredEntry | None]


class _Read(NamedTuple):
    entries: Spool[TdlEntry]
    directives: list[Directive]


def read_tdl(source: Source, reading: Reading) -> _Read | Names:
    if content_of(read_blocks(source), source.name, reading.named_format) != Content.ENTRIES:
        return read_names(source, reading)
    directives: list[Directive] = []
    entries = read_entries(read_blocks(source), source.name, reading.problems, directives)
    return _Read(reading.spool(source, entries), directives)


def import_tdl(run: ImportRun, source: Source) -> None:
    """Add the entries that are new and update the others, by identifier. Nothing is deleted."""
    if isinstance(run.prepared, Names):
        if not run.prepared.are_rules:
            run.note("read as the grammar's types, since it defines no words.")
        import_names(run, source)
        return
    run.rows, directives = run.prepared
    pairs, places, edits = Spool[_Pair](), list[int | None](), LocalEdits(run, source)
    for entry, old in _paired(run, source, run.prepared.entries):
        if edits.allow(entry, old):
            pairs.append((entry, old))
            places.append(old.position if old else None)
    edits.report_conflicts()
    if run.problems:
        return
    if not run.rows:
        run.note("it has no entries, so nothing of it is kept.")
    for line, directive in directives:
        what = "Includes, whose files must be imported too" if ":include" in directive else "Directives"
        run.tally.add(f"{what}, kept only as comments", f"{directive} ({source.name}, line {line})")
    _store(run, pairs, _positions(places, last_position(run.language)))


def export_tdl(run: ExportRun) -> Iterator[str]:
    entries = run.language.entries.order_by("position", "pk")
    return write_lexicon(run.read(entries.values_list("before", "tdl", "after")))


def version(language: Language) -> object:
    """Changes only with the entries, so that work on forms does not make a grammar compile again."""
    state = language.entries.aggregate(Count("pk"), Sum("pk"), Sum("changed_in"), last=Max("changed_in"))
    return state, language.changes.filter(pk=state["last"]).values_list("at").first()


def has_entries(language: Language) -> bool:
    return language.entries.exists()


def is_released(language: Language) -> bool:
    return True


def _paired(run: ImportRun, source: Source, entries: Iterable[TdlEntry]) -> Iterator[_Pair]:
    known = 0
    for chunk in chunks(entries, _AT_ONCE):
        run.advance()
        keys = [fold(entry.identifier) for entry in chunk]
        rows = run.language.entries.filter(folded_identifier__in=keys)
        stored = {
            key: StoredEntry(*row)
            for key, *row in rows.values_list("folded_identifier", *StoredEntry._fields)
        }
        rely_on(run.change, (old.created_in for old in stored.values()))
        for key, entry in zip(keys, chunk, strict=True):
            old = stored.pop(key, None)
            known += bool(old)
            if old and old.tdl != entry.tdl and key in run.identifiers:
                message = f"{quoted(entry.identifier)} is also defined in another file of this import."
                run.problems.add(source.name, entry.line, message)
            if source is not run.sources[-1]:
                run.identifiers.add(key)
            yield entry, old
    if known and (others := run.language.entries.count() - known):
        run.note(f"entries that are stored but not in this file were kept: {others:,}.")


def _store(run: ImportRun, pairs: Iterable[_Pair], positions: list[int]) -> None:
    conventions = Conventions(run.language)
    for number, chunk in enumerate(chunks(zip(_same_text(pairs), positions, strict=True), _AT_ONCE)):
        run.advance(number * _AT_ONCE / len(positions))
        _add(run, conventions, [(entry, position) for ((entry, old), _), position in chunk if not old])
        edited = {
            old.pk: (entry, position)
            for ((entry, old), same), position in chunk
            if old and not (same and old.position == position)
        }
        _update(run, conventions, edited)


def _update(run: ImportRun, conventions: Conventions, placed: dict[int, tuple[TdlEntry, int]]) -> None:
    rows = Entry.objects.filter(pk__in=placed)
    update_rows(run.change, rows)
    entries = list(rows.select_related("lexeme"))
    for entry in entries:
        written, entry.position = placed[entry.pk]
        entry.before, entry.after = written.before, written.after
        rewrite(run.change, conventions, entry, written, Origin.IMPORTED)
    # One statement for all, several times faster than bulk_update.
    Entry.objects.bulk_create(
        entries, update_conflicts=True, unique_fields=["id"], update_fields=[*_WRITTEN, "origin", "batch"]
    )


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


def _same_text(pairs: Iterable[_Pair]) -> Iterator[tuple[_Pair, bool]]:
    """Where two files meet in an export, the text between two entries may be shared out differently."""
    for (above, pair), (_, below) in pairwise(pairwise(chain([None], pairs, [None]))):
        assert pair
        entry, old = pair
        same = (
            old is not None
            and old.tdl == entry.tdl
            and (old.before == entry.before or _same_gap(above, pair))
            and (old.after == entry.after or _same_gap(pair, below))
        )
        yield pair, same


def _same_gap(above: _Pair | None, below: _Pair | None) -> bool:
    old_after, new_after = (above[1].after, above[0].after) if above and above[1] else ("", "")
    old_before, new_before = (below[1].before, below[0].before) if below and below[1] else ("", "")
    return old_after + old_before == new_after + new_before


def _positions(old_places: list[int | None], last: int) -> list[int]:
    """Known entries share out their old places in the file's order, and new ones are spread between them."""
    places = iter(sorted(place for place in old_places if place is not None))
    positions: list[int] = []
    waiting = 0
    for old in old_places:
        if old is None:
            waiting += 1
            continue
        place = next(places)
        floor = positions[-1] if positions else place - STEP // 2
        positions += [floor + (place - floor) * n // (waiting + 1) for n in range(1, waiting + 1)]
        positions.append(place)
        waiting = 0
    return positions + [last + n * STEP for n in range(1, waiting + 1)]
