"""Making entries from the profile's templates, and editing and deleting them."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Max

from lexicon.bulk import chunks
from lexicon.changes import check_version, create_rows, delete_rows, record, save_row
from lexicon.entry_comments import hand_on_comments
from lexicon.entry_conventions import Conventions
from lexicon.errors import Refusal, Unconfirmed
from lexicon.formats.tdl import TdlEntry, read_entry, with_type
from lexicon.formats.tdl_text import fold
from lexicon.lexemes import LexemeKey, lexeme_ids
from lexicon.models import Batch, Change, Entry, Language, Lexeme, Origin
from lexicon.parts_of_speech import NAMES

# Leaves room between positions for the entries that an edited file inserts.
STEP = 2**20


class NewEntry(NamedTuple):
    lexeme_id: int
    lemma: str
    type: str
    preposition: str = ""


def preview_entry(language: Language, lemma: str, lexical_type: str, preposition: str = "") -> str:
    """The TDL that `add_entries` would store now."""
    conventions = Conventions(language)
    entry = NewEntry(0, lemma, *conventions.normal(lexical_type, preposition))
    [identifier] = _free_identifiers(conventions, [entry])
    return conventions.render(identifier, *entry[1:])


def add_entries(
    change: Change,
    entries: Iterable[NewEntry],
    origin: Origin,
    batch: Batch | None = None,
    on_held: Callable[[NewEntry], None] = lambda entry: None,
) -> int:
    """Add entries at the end of the lexicon and count them, passing over any that its lexeme has."""
    conventions = Conventions(change.language)
    normal = cache(conventions.normal)
    added = 0
    for chunk in chunks(entries):
        held = Entry.objects.filter(lexeme__in={entry.lexeme_id for entry in chunk})
        known = set(held.values_list("lexeme", "type", "preposition"))
        known |= {(lexeme, lexical_type, "") for lexeme, lexical_type, _ in known}
        distinct = dict.fromkeys(NewEntry(*entry[:2], *normal(*entry[2:])) for entry in chunk)
        new = []
        for entry in distinct:
            if (entry.lexeme_id, *entry[2:]) in known:
                on_held(entry)
            else:
                new.append(entry)
        end = last_position(change.language)
        rows = (
            (
                entry.lexeme_id,
                name,
                fold(name),
                *entry[2:],
                conventions.render(name, *entry[1:]),
                end + n * STEP,
            )
            for n, (entry, name) in enumerate(zip(new, _free_identifiers(conventions, new), strict=True), 1)
        )
        added += create_rows(
            change,
            Entry,
            ["lexeme", "identifier", "folded_identifier", "type", "preposition", "tdl", "position"],
            rows,
            language=change.language_id,
            before="\n",
            after="\n",
            origin=origin.value,
            batch=batch and batch.pk,
        )
    return added


def add_entry(
    lexeme: Lexeme, user: User | None, lexical_type: str, preposition: str = "", confirm: bool = False
) -> Entry:
    with record(lexeme.language, user, Change.Action.EDIT, lexeme=lexeme) as change:
        check_version(lexeme, lexeme.changed_in_id)
        conventions, name = Conventions(lexeme.language), lexical_type.strip().lower()
        conventions.template(name, preposition)
        _ask(
            confirm,
            *filter(None, [conventions.doubt_about(name, False), _class_doubt(conventions, lexeme, name)]),
        )
        if not add_entries(
            change, [NewEntry(lexeme.pk, lexeme.lemma, lexical_type, preposition)], Origin.TYPED
        ):
            raise Refusal(f"{lexeme} already has an entry of the type {lexical_type}.")
        entry = lexeme.entries.get(created_in=change)
        change.summary = f"Added the entry {entry} ({entry.type})"
    return entry


def write_entry(lexeme: Lexeme, user: User | None, text: str, confirm: bool = False) -> Entry:
    """Add an entry that a person typed as TDL, which needs no template."""
    language = lexeme.language
    with record(language, user, Change.Action.EDIT, lexeme=lexeme) as change:
        check_version(lexeme, lexeme.changed_in_id)
        written = read_entry(text)
        if taken := language.entries.filter(folded_identifier=fold(written.identifier)).first():
            raise Refusal(f"The identifier {taken} is taken, by an entry of {taken.lexeme}.")
        entry = Entry(
            language=language, lexeme=lexeme, origin=Origin.TYPED, before=written.before, after=written.after
        )
        entry.folded_identifier, entry.position = fold(written.identifier), last_position(language) + STEP
        _ask(confirm, *consequences(Conventions(language), entry, written))
        rewrite(change, Conventions(language), entry, written)
        save_row(change, entry)
        change.summary = f"Added the entry {entry} ({entry.type})"
    return entry


def edit_entry(entry: Entry, user: User | None, version: int, text: str, confirm: bool = False) -> Change:
    """Replace the entry and its comments with `text`, an edited copy of `entry.text`."""
    with record(
        entry.language, user, Change.Action.EDIT, f"Edited the entry {entry}", lexeme=entry.lexeme
    ) as change:
        check_version(entry, version)
        written = read_entry(text)
        if written.identifier != entry.identifier:
            raise Refusal(
                f"The identifier must stay {entry}, as treebanks and other files may refer to it. "
                "To rename an entry, delete it and add another."
            )
        old_text = entry.text
        if written.before.strip() != entry.before.strip():
            entry.before = written.before
        if written.after.strip() != entry.after.strip():
            entry.after = written.after
        _ask(confirm, *consequences(Conventions(entry.language), entry, written))
        rewrite(change, Conventions(entry.language), entry, written)
        if entry.text != old_text:
            save_row(change, entry)
    return change


def consequences(conventions: Conventions, entry: Entry, written: TdlEntry) -> list[str]:
    """What a new definition brings about that its author may not expect."""
    name, lexeme = written.types[0].lower(), entry.lexeme
    found = [conventions.doubt_about(name, bool(entry.tdl))] if name != entry.type else []
    if key := _new_lexeme(conventions, entry, written):
        there = "the" if conventions.language.lexemes.filter(**key._asdict()).exists() else "a new"
        found.append(
            f"The entry would leave {lexeme} "
            f"for {there} {NAMES.get(key.pos, 'unclassified lexeme')} “{key.lemma}”."
        )
    elif not entry.tdl:
        found.append(_class_doubt(conventions, lexeme, name))
        found.append(
            f"The stem “{written.lemma}” is not the lemma {lexeme}." * (written.lemma != lexeme.lemma)
        )
    return list(filter(None, found))


def _class_doubt(conventions: Conventions, lexeme: Lexeme, lexical_type: str) -> str:
    pos = conventions.pos_of_type(lexical_type)
    differs = pos and lexeme.pos and pos != lexeme.pos
    return f"{lexical_type} is a type of {NAMES.get(pos, pos)}s, and {lexeme} is not one." if differs else ""


def _ask(confirmed: bool, *doubts: str) -> None:
    if any(doubts) and not confirmed:
        raise Unconfirmed(f"{' '.join(doubts)} If you mean that, confirm it and save again.")


def _new_lexeme(conventions: Conventions, entry: Entry, written: TdlEntry) -> LexemeKey | None:
    key = conventions.lexeme_of(written)
    respelt = entry.tdl and key != conventions.lexeme_of(read_entry(entry.tdl))
    return key if respelt and key[:2] != (entry.lexeme.lemma, entry.lexeme.pos) else None


def rewrite(
    change: Change, conventions: Conventions, entry: Entry, written: TdlEntry, origin: Origin = Origin.TYPED
) -> None:
    """Give an entry a new definition, without saving it. With a new stem it goes to that stem's lexeme."""
    if written.tdl == entry.tdl:
        return
    if key := _new_lexeme(conventions, entry, written):
        entry.lexeme_id = lexeme_ids(change, [key])[key]
    # Whoever corrects a model's entry vouches for it, so that it can teach the classifier.
    entry.origin, entry.batch = origin, None
    entry.identifier, entry.tdl, entry.type = written.identifier, written.tdl, written.types[0].lower()
    entry.preposition = conventions.preposition_of(written)


def retyped_tdl(
    conventions: Conventions, entry: Entry, lexical_type: str, preposition: str = "", lemma: str | None = None
) -> str:
    """The entry with another type or lemma, keeping its identifier and all that a person wrote into it."""
    lexical_type, preposition = conventions.normal(lexical_type, preposition)
    stem = read_entry(entry.tdl).lemma
    if entry.tdl.split() == conventions.render(entry.identifier, stem, entry.type, entry.preposition).split():
        return conventions.render(entry.identifier, lemma or stem, lexical_type, preposition)
    if preposition != entry.preposition or lemma not in (None, stem):
        raise Refusal(
            f"{entry} differs from what its template writes. Change its stem or preposition in its TDL."
        )
    return with_type(entry.tdl, lexical_type)


def retype_entry(
    change: Change, entry: Entry, lexical_type: str, preposition: str = "", lemma: str | None = None
) -> None:
    conventions = Conventions(change.language)
    tdl = retyped_tdl(conventions, entry, lexical_type, preposition, lemma)
    rewrite(change, conventions, entry, read_entry(tdl))
    save_row(change, entry)


def delete_entry(entry: Entry, user: User | None, version: int) -> Change:
    """Comments that stand apart from the entry, such as a file's header, stay in the lexicon."""
    with record(
        entry.language, user, Change.Action.EDIT, f"Deleted the entry {entry}", lexeme=entry.lexeme
    ) as change:
        check_version(entry, version)
        hand_on_comments(change, [entry])
        delete_rows(change, Entry.objects.filter(pk=entry.pk))
    return change


def last_position(language: Language) -> int:
    return language.entries.aggregate(last=Max("position"))["last"] or 0


def _free_identifiers(conventions: Conventions, entries: list[NewEntry]) -> list[str]:
    """The first candidate of each entry that is not taken, asking the database once for each round."""
    waiting, series = {}, dict[str, Iterator[str]]()
    for index, entry in enumerate(entries):
        names = conventions.template(entry.type, entry.preposition).identifiers(*entry[1:])
        first = next(names)
        # Namesakes draw from one series, so that each need not count from the start.
        waiting[index] = series.setdefault(fold(first), chain([first], names))
    chosen: dict[int, str] = {}
    taken: set[str] = set()
    while waiting:
        offers = {}
        for index, candidates in waiting.items():
            offers[index] = next(name for name in candidates if fold(name) not in taken)
            taken.add(fold(offers[index]))
        stored = conventions.language.entries.filter(folded_identifier__in=[*map(fold, offers.values())])
        clashes = set(stored.values_list("folded_identifier", flat=True))
        chosen |= offers
        waiting = {index: waiting[index] for index, name in offers.items() if fold(name) in clashes}
    return [chosen[index] for index in range(len(entries))]
