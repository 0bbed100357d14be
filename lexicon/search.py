"""Finding lexemes, and listing them in dictionary order.

A search ignores letter case. An accent counts only where it is typed: `ñandu` finds *ñandú*, but not
*nandu*. It finds the words that begin with it, or with `*` those that fit it.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, reduce
from operator import or_
from typing import Any, Generic, TypeVar

from django.db.models import Exists, F, Lookup, OuterRef, Q, QuerySet
from django.db.models.expressions import CombinedExpression

from lexicon.bulk import CHUNK
from lexicon.errors import Refusal
from lexicon.formats.letters import tidy
from lexicon.formats.limits import MAX_WORD_LENGTH
from lexicon.models import Comment, Entry, Language, Lexeme
from lexicon.text import fold, fold_words

T = TypeVar("T")

MAX_WILDCARDS = 3
# Accents that stay apart from their letter, and the points of Hebrew and Arabic.
_LOOSE_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f"
LAST_CHARACTER = chr(0x10FFFF)


class _Like(Lookup[Any]):
    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        column, _ = self.process_lhs(compiler, connection)
        pattern, parameters = self.process_rhs(compiler, connection)
        return f"{column} LIKE {pattern} ESCAPE '!'", parameters


def beginning(field: str, text: str) -> Q:
    """As a range, which an index serves on every database."""
    return Q(**{f"{field}__gte": text, f"{field}__lt": text + LAST_CHARACTER})


def fitting(field: str, pattern: str) -> Q:
    """The field is this text, in which `*` stands for anything."""
    if "*" not in pattern:
        return Q(**{field: pattern})
    if pattern.count("*") > MAX_WILDCARDS:
        raise Refusal(f"A search may have {MAX_WILDCARDS} of *.")
    return Q(_Like(F(field), re.sub("([%_!])", r"!\1", pattern).replace("*", "%")))


def unindexed(key: str) -> CombinedExpression:
    """Keeps a query off the key's index. To read most rows, SQLite is several times faster without."""
    return F(key) + 0


class Spelling:
    """What somebody searched for, as conditions on a model that has a `folded` column."""

    def __init__(self, typed: str) -> None:
        self.text = " ".join(tidy(typed).split())
        if len(self.text) > MAX_WORD_LENGTH or self.text.count("*") > MAX_WILDCARDS or "\0" in self.text:
            raise Refusal(f"A search may have {MAX_WORD_LENGTH} characters, {MAX_WILDCARDS} of them *.")
        self.folded = fold(self.text)
        self._accented = self.folded != unicodedata.normalize("NFC", self.text.casefold())

    def whole(self, field: str) -> Q:
        """The word is what was typed, a `*` included."""
        return Q(folded=self.folded) & self._accents(field, [self.text])

    def matching(self, field: str) -> Q:
        if "*" not in self.text:
            return beginning("folded", self.folded) & self._accents(field, [self.text, ""])
        start = self.folded.partition("*")[0]
        fits = fitting("folded", self.folded) & self._accents(field, self.text.split("*"))
        return beginning("folded", start) & fits if start else fits

    def among_words(self) -> Q:
        """Some word of a comment begins so, whatever its accents."""
        pieces = [fold_words(piece).strip() for piece in self.text.split("*")]
        return Q(_Like(F("folded"), f"% {'%'.join(pieces)}%")) if any(pieces) else Q(pk__in=[])

    def _accents(self, field: str, pieces: list[str]) -> Q:
        if not self._accented:
            return Q()
        pattern = ".*".join("".join(map(_however_written, piece)) for piece in pieces)
        fits = Q(**{f"{field}__regex": f"^{pattern}$"})
        # SQLite calls Python for each regular expression, so first ask for one letter that few words have.
        letter = next((letter for letter in self.text if fold(letter) != letter.casefold()), "")
        return reduce(or_, (Q(**{f"{field}__contains": it}) for it in _spellings(letter))) & fits


@cache
def _accented() -> dict[str, list[str]]:
    """For each plain letter, those that add accents to it."""
    letters = defaultdict(list)
    for letter in map(chr, range(0xC0, 0x3100)):
        if len(parts := unicodedata.normalize("NFD", letter)) > 1 and fold(letter) != letter.casefold():
            letters[parts[0].casefold()].append(letter)
    return letters


def _spellings(letter: str) -> list[str]:
    """A letter in either case and with any further accents. The databases know neither, but for ASCII."""
    base, *marks = list(unicodedata.normalize("NFD", letter))
    fuller = (
        it
        for it in _accented().get(base.casefold(), ())
        if set(marks) <= set(unicodedata.normalize("NFD", it))
    )
    return list(dict.fromkeys([letter, letter.lower(), letter.upper(), letter.casefold(), *fuller]))


def _however_written(letter: str) -> str:
    return f"(?:{'|'.join(map(re.escape, _spellings(letter)))})[{_LOOSE_MARKS}]*"


@dataclass(frozen=True)
class Selection:
    """Some of a language's lexemes. What is left empty narrows nothing."""

    q: str = ""
    pos: str = ""
    type: str = ""
    has_entry: bool | None = None
    ids: Sequence[int] = ()
    comment: str = ""

    @property
    def narrows(self) -> bool:
        return bool(self.q or self.pos or self.type or self.ids or self.comment) or self.has_entry is not None

    def lexemes(self, language: Language) -> QuerySet[Lexeme]:
        rows = language.lexemes.filter(pk__in=self.ids) if self.ids else language.lexemes.all()
        if self.q.strip():
            rows = rows.filter(Spelling(self.q).matching("lemma"))
        if self.pos:
            rows = rows.filter(pos=self.pos)
        if self.type:
            rows = rows.filter(
                pk__in=language.entries.filter(fitting("type", self.type.strip().lower())).values("lexeme")
            )
        if self.comment.strip():
            comments = Comment.objects.filter(Spelling(self.comment).among_words())
            rows = rows.filter(pk__in=comments.values("lexeme"))
        if self.has_entry is not None:
            entered = Exists(Entry.objects.filter(lexeme=OuterRef("pk")))
            rows = rows.filter(entered if self.has_entry else ~entered)
        return rows


@dataclass(frozen=True)
class Found(Generic[T]):
    """One page of results. `next` is the `after` of the following page, or "" on the last."""

    rows: list[T]
    next: str


def find_lexemes(
    language: Language, selection: Selection, after: str = "", limit: int = 50, glosses: bool = False
) -> Found[Lexeme]:
    """The lemma as typed, then those that differ from it only in case or accents, then the rest.

    After them come the lexemes whose entry has such an identifier and, if asked for, those so glossed.
    """
    rows, spelling = selection.lexemes(language), Spelling(selection.q)
    runs = [rows]
    if spelling.text:
        # By their ids, or SQLite walks the whole dictionary order to find these few.
        namesakes = language.lexemes.filter(folded=spelling.folded).values_list("pk", flat=True)
        chosen = rows.filter(pk__in=list(namesakes)).values_list("pk", flat=True)
        alike = Lexeme.objects.filter(pk__in=list(chosen))
        runs = [
            alike.filter(lemma=spelling.text),
            alike.exclude(lemma=spelling.text),
            rows.exclude(folded=spelling.folded),
        ]
        others = replace(selection, q="").lexemes(language).exclude(spelling.matching("lemma"))
        identified = _identified(language, spelling.text)
        runs.append(others.filter(pk__in=identified))
        if glosses:
            glossed = Comment.objects.filter(spelling.among_words()).values("lexeme")
            runs.append(others.filter(pk__in=glossed).exclude(pk__in=identified))
    return page_through(runs, "sort_key", after, limit)


def _identified(language: Language, text: str) -> list[int]:
    """The lexemes of the entries with this identifier, or with one that fits it if it has `_` and `*`."""
    if "*" in text and "_" not in text:
        return []
    entries = language.entries.filter(
        fitting("folded_identifier", unicodedata.normalize("NFC", text.casefold()))
    )
    return list(entries.values_list("lexeme", flat=True)[:CHUNK])


def page_through(runs: list[QuerySet[Any]], key: str, after: str, limit: int) -> Found[Any]:
    """A page of several querysets, one after the other, each ordered by `key`. Any page costs the same."""
    place = re.fullmatch(r"([0-9])\.([0-9]{1,18})\.([^\0]*)", after)
    if after and not place:
        raise Refusal("There is no such page of results. Start again from the first.")
    first = int(place[1]) if place else 0
    found: list[tuple[int, Any]] = []
    for number, rows in list(enumerate(runs))[first:]:
        if place and number == first:
            rows = rows.filter(**{f"{key}__gte": place[3]}).exclude(**{key: place[3], "pk__lte": place[2]})
        found += [(number, row) for row in rows.order_by(key, "pk")[: limit + 1 - len(found)]]
        if len(found) > limit:
            number, last = found[limit - 1]
            return Found([row for _, row in found[:limit]], f"{number}.{last.pk}.{getattr(last, key)}")
    return Found([row for _, row in found], "")
