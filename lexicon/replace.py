"""Find and replace over a selection of lexemes: a preview, then one change."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, ClassVar

from django.contrib.auth.models import User
from django.db.models import F, Q, QuerySet, TextChoices, Value
from django.db.models.functions import Length, Right, StrIndex, Substr
from django.db.models.lookups import Exact, GreaterThan

from lexicon.bulk import chunks
from lexicon.changes import record, update_rows
from lexicon.entries import consequences, rewrite
from lexicon.entry_conventions import Conventions
from lexicon.errors import Refusal, Stale
from lexicon.formats.tdl import read_entry
from lexicon.models import Change, Entry, Language, Lexeme, Origin
from lexicon.progress import Progress, silent
from lexicon.search import Selection, beginning, unindexed
from lexicon.text import clean_word, fold, sort_key

# The preview counts no further than this, so that it is quick in a lexicon of any size.
MAX_COUNTED = 10_000
PREVIEWED = 100
_LEXEMES_AT_ONCE = 200


class Place(TextChoices):
    ANYWHERE = "anywhere", "Anywhere"
    START = "start", "At the start"
    END = "end", "At the end"
    WHOLE = "whole", "As the whole word"


class Rule:
    """Plain text, with its case and accents. To find nothing at the start or the end is to add an affix."""

    def __init__(self, find: str, replacement: str, place: str = Place.ANYWHERE) -> None:
        self.find, self.replacement = (unicodedata.normalize("NFC", text) for text in (find, replacement))
        self.place = Place(place)
        if not find and place in (Place.ANYWHERE, Place.WHOLE):
            raise Refusal("Type the text to find.")
        if self.find == self.replacement:
            raise Refusal("The replacement is the same as the text to find.")

    def pieces(self, text: str) -> list[str]:
        """What is left of a matching text around each match."""
        if self.place == Place.START:
            return ["", text.removeprefix(self.find)]
        if self.place == Place.END:
            return [text.removesuffix(self.find), ""]
        return text.split(self.find)

    def matches(self, text: Any) -> Q:
        """Not LIKE, which ignores case on SQLite."""
        find = Value(self.find)
        if not self.find:
            return Q()
        conditions = {
            Place.ANYWHERE: GreaterThan(StrIndex(text, find), 0),
            Place.START: Exact(StrIndex(text, find), 1),
            Place.END: Exact(Right(text, len(self.find)), find),
            Place.WHOLE: Exact(text, find),
        }
        return Q(conditions[self.place])

    def words(self, rows: QuerySet[Any], field: str, language: Language) -> QuerySet[Any]:
        """The language's rows whose word matches."""
        if self.find and self.place in (Place.START, Place.WHOLE):
            return rows.filter(
                beginning("folded", fold(self.find)), self.matches(F(field)), language=language
            )
        return rows.alias(owner=unindexed("language")).filter(self.matches(F(field)), owner=language.pk)


@dataclass
class Edit:
    """One row's replacement, or the `fault` that prevents it."""

    row: Any
    lexeme: Lexeme
    place: str
    pieces: list[str]
    new: str = ""
    fault: str = ""
    # What else it brings about.
    warning: str = ""


@dataclass(frozen=True)
class Preview:
    """`count` stops just above MAX_COUNTED."""

    count: int
    edits: list[Edit]
    # How many matches come before these.
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.edits)


class Replacer:
    """A subclass names the rows that a rule changes, and how they are written back."""

    model: ClassVar[Any]
    noun: ClassVar[str]
    plural: ClassVar[str]
    related: ClassVar[tuple[str, ...]] = ("lexeme",)
    lexeme_field = "lexeme"

    def __init__(self, language: Language, selection: Selection, rule: Rule) -> None:
        self.language, self.selection, self.rule = language, selection, rule

    def matching(self) -> QuerySet[Any]:
        raise NotImplementedError

    def edit(self, row: Any) -> Edit:
        raise NotImplementedError

    def store(self, change: Change, edits: list[Edit]) -> None:
        raise NotImplementedError

    def finish(self, edit: Edit) -> str:
        return clean_word(self.rule.replacement.join(edit.pieces))

    def edits(self, ids: Sequence[int]) -> list[Edit]:
        rows = self.model._default_manager.filter(pk__in=ids).select_related(*self.related)
        edits = [self.edit(row) for row in rows]
        for edit in edits:
            try:
                edit.new = self.finish(edit)
            except Refusal as refusal:
                edit.fault = str(refusal)
        return sorted(edits, key=lambda edit: (edit.lexeme.sort_key, edit.row.pk))

    def preview(self, start: int = 0) -> Preview:
        ids = sorted(self._selected().values_list("pk", flat=True)[: MAX_COUNTED + 1])
        start = min(start, max(0, len(ids) - 1) // PREVIEWED * PREVIEWED)
        return Preview(len(ids), self.edits(ids[start : start + PREVIEWED]), start)

    def replace(
        self,
        user: User | None,
        as_of: int,
        count: int,
        skipped: Collection[int] = (),
        progress: Progress = silent,
    ) -> Change:
        """Make the edits that a preview counted when the last change was `as_of`, all or none."""
        with record(self.language, user, Change.Action.EDIT) as change:
            by_lexeme = self._still_as_previewed(as_of, count, set(skipped))
            done, total = 0, sum(map(len, by_lexeme))
            for group in chunks(by_lexeme, _LEXEMES_AT_ONCE):
                progress("Replacing", done / total)
                edits = self.edits(list(chain(*group)))
                if bad := next((edit for edit in edits if edit.fault), None):
                    raise Refusal(f"Nothing was replaced. {bad.lexeme} {bad.place}: {bad.fault}")
                self.store(change, edits)
                done += len(edits)
            things = self.noun if total == 1 else self.plural
            change.summary = (
                f"Replaced “{self.rule.find}” with “{self.rule.replacement}” in {total:,} {things}"
            )
        return change

    def _selected(self) -> QuerySet[Any]:
        if not self.selection.narrows:
            return self.matching()
        lexemes = self.selection.lexemes(self.language).values("pk")
        return self.matching().filter(**{f"{self.lexeme_field}__in": lexemes})

    def _still_as_previewed(self, as_of: int, count: int, skipped: set[int]) -> list[list[int]]:
        by_lexeme, found, newest = defaultdict(list), 0, 0
        for pk, lexeme, version in (
            self._selected().values_list("pk", self.lexeme_field, "changed_in").iterator()
        ):
            found, newest = found + 1, max(newest, version)
            if pk not in skipped:
                by_lexeme[lexeme].append(pk)
        if newest > as_of or min(found, MAX_COUNTED + 1) != count:
            raise Stale("The matches have changed since the preview. Nothing was replaced. Check it again.")
        return list(by_lexeme.values())

    def _write_back(self, change: Change, edits: list[Edit], fields: list[str]) -> None:
        rows = self.model._default_manager
        update_rows(change, rows.filter(pk__in=[edit.row.pk for edit in edits]))
        rows.bulk_create(
            [edit.row for edit in edits], update_conflicts=True, unique_fields=["id"], update_fields=fields
        )


class LemmaReplacer(Replacer):
    model, noun, plural = Lexeme, "lemma", "lemmas"
    related, lexeme_field = ("language",), "id"

    def matching(self) -> QuerySet[Lexeme]:
        return self.rule.words(Lexeme.objects.all(), "lemma", self.language)

    def edit(self, row: Lexeme) -> Edit:
        return Edit(row, row, row.pos, self.rule.pieces(row.lemma))

    def edits(self, ids: Sequence[int]) -> list[Edit]:
        edits = super().edits(ids)
        namesakes = self.language.lexemes.filter(lemma__in=[edit.new for edit in edits])
        taken = set(namesakes.values_list("lemma", "pos", "homograph"))
        for edit in edits:
            key = (edit.new, edit.row.pos, edit.row.homograph)
            if key in taken and edit.new and edit.new != edit.row.lemma:
                edit.fault = f"There would be two lexemes “{edit.new}”. Merge them instead."
            taken.add(key)
        return edits

    def store(self, change: Change, edits: list[Edit]) -> None:
        for edit in edits:
            edit.row.lemma, edit.row.folded = edit.new, fold(edit.new)
            edit.row.sort_key = sort_key(self.language.code, edit.new)
        self._write_back(change, edits, ["lemma", "folded", "sort_key"])


class EntryReplacer(Replacer):
    """Replaces in an entry's definition, but never in its identifier."""

    model, noun, plural = Entry, "entry", "entries"

    def matching(self) -> QuerySet[Entry]:
        if self.rule.place != Place.ANYWHERE:
            raise Refusal("In entries, text is found anywhere in the definition. Choose “Anywhere”.")
        return self.language.entries.filter(self.rule.matches(Substr("tdl", Length("identifier") + 1)))

    def edit(self, row: Entry) -> Edit:
        first, *rest = self.rule.pieces(row.tdl.removeprefix(row.identifier))
        return Edit(row, row.lexeme, row.identifier, [row.identifier + first, *rest])

    def finish(self, edit: Edit) -> str:
        text = self.rule.replacement.join(edit.pieces)
        written = read_entry(text)
        if (written.identifier, written.tdl) != (edit.row.identifier, text):
            raise Refusal("The result would not be this one entry.")
        if written.types[0].lower() != edit.row.type or written.lemma != edit.lexeme.lemma:
            edit.warning = " ".join(consequences(self._conventions, edit.row, written))
        return text

    def store(self, change: Change, edits: list[Edit]) -> None:
        for edit in edits:
            entry, written = edit.row, read_entry(edit.new)
            # An entry accepted in bulk stays so, unless its type was what the reviewer mended.
            unseen = entry.origin == Origin.BULK and written.types[0].lower() == entry.type
            batch = entry.batch_id
            rewrite(change, self._conventions, entry, written)
            if unseen:
                entry.origin, entry.batch_id = Origin.BULK, batch
        self._write_back(change, edits, ["lexeme", "tdl", "type", "preposition", "origin", "batch"])

    @cached_property
    def _conventions(self) -> Conventions:
        return Conventions(self.language)
