"""A word's occurrences in their sentences, with the cues that fired marked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet, Sum

from lexicon.models import Language
from lexicon.parts_of_speech import UD_TAGS
from typology.corpora import read_passages
from typology.cql.matcher import Matcher
from typology.models import NounProposal, Occurrences, StoredPassage
from typology.nouns import NOUN_POS
from typology.passages import Passage
from typology.profile import Cue
from typology.profiling import plain_row
from typology.words import Sentence, headword

WORDS_AROUND = 12

Place = tuple[int, int]  # A passage's key, and a position in it.


class Piece(NamedTuple):
    """A stretch of text, and the names of the cues that cover it."""

    text: str
    cues: tuple[str, ...]


@dataclass(frozen=True)
class Line:
    corpus: str
    sentence: str
    before: list[Piece]
    keyword: str
    after: list[Piece]
    cues: list[str]

    @property
    def text(self) -> str:
        return "".join(
            [*(piece.text for piece in self.before), self.keyword, *(piece.text for piece in self.after)]
        )


def frequency(language: Language, lemma: str, pos: str = NOUN_POS) -> int:
    return _occurrences(language, lemma, pos).aggregate(total=Sum("count"))["total"] or 0


def concordance(
    language: Language, lemma: str, pos: str = NOUN_POS, limit: int = 10, offset: int = 0
) -> list[Line]:
    """A word's occurrences in corpus order. `pos` is a lexeme's part of speech; "" stands for any."""
    passages: dict[int, Passage] = {}
    places = list(islice(_places(language, lemma, pos, passages), offset, offset + limit))
    return lines(places, passages, _cues(language) if pos == NOUN_POS else [])


def evidence_lines(proposal: NounProposal, limit: int = 8) -> list[Line]:
    """A sentence for each cue that fired, the weightiest first, and then other occurrences."""
    language = proposal.batch.language
    cited = [(reason.place[0], reason.place[1]) for reason in proposal.reasons if reason.place]
    places = list(dict.fromkeys(cited))[:limit]
    passages = dict(read_passages({key for key, _ in places}))
    places = [place for place in places if place[0] in passages]
    others = (place for place in _places(language, proposal.lemma, NOUN_POS, passages) if place not in places)
    return lines([*places, *islice(others, limit - len(places))], passages, _cues(language))


def lines(places: Sequence[Place], passages: dict[int, Passage], cues: Sequence[Cue]) -> list[Line]:
    corpora = dict(
        StoredPassage.objects.filter(pk__in={key for key, _ in places}).values_list("pk", "corpus__name")
    )
    found = [passages[key].sentence_at(position) for key, position in places]
    in_context = [cue for cue in cues if not cue.parsed.lexical]
    spans = Matcher(cue.parsed for cue in in_context).spans(found)
    return [
        _line(
            corpora.get(key, ""),
            sentence,
            index,
            {in_context[number].name: span for number, span in fired.items()},
        )
        for (key, _), (sentence, index), fired in zip(places, found, spans, strict=True)
    ]


def _line(corpus: str, sentence: Sentence, index: int, spans: dict[str, range]) -> Line:
    words = sentence.words

    def pieces(indexes: Iterable[int]) -> list[Piece]:
        covered = groupby(indexes, lambda at: tuple(name for name, span in spans.items() if at in span))
        return [Piece("".join(words[at].surface for at in run), cues) for cues, run in covered]

    first, end = max(index - WORDS_AROUND, 0), min(index + WORDS_AROUND + 1, len(words))
    before = [Piece("… ", ())] * (first > 0) + pieces(range(first, index))
    after = pieces(range(index + 1, end)) + [Piece("…", ())] * (end < len(words))
    # The second word of a contraction has no text of its own.
    keyword = words[index].surface or f"[{words[index].form}] "
    if keyword.endswith(" "):
        after.insert(0, Piece(" ", ()))
    return Line(corpus, sentence.label, before, keyword.rstrip(), after, list(spans))


def _cues(language: Language) -> list[Cue]:
    return list(map(plain_row, language.cues.all()))


def _occurrences(language: Language, lemma: str, pos: str) -> QuerySet[Occurrences]:
    rows = Occurrences.objects.filter(corpus__in=language.corpora.all(), lemma=lemma.lower())
    return rows.filter(upos__in=UD_TAGS[pos]) if pos in UD_TAGS else rows


def _places(language: Language, lemma: str, pos: str, passages: dict[int, Passage]) -> Iterator[Place]:
    """Adds each passage that it has to read to `passages`."""
    numbers, tags = defaultdict(set), set()
    for corpus, upos, held_in in _occurrences(language, lemma, pos).values_list("corpus", "upos", "passages"):
        numbers[corpus].update(held_in)
        tags.add(upos)
    wanted = lemma.lower()
    start = wanted.partition(" ")[0]
    for corpus in sorted(numbers):
        keys = dict(StoredPassage.objects.filter(corpus=corpus).values_list("number", "pk"))
        for key in (keys[number] for number in sorted(numbers[corpus] & keys.keys())):
            if key not in passages:
                passages.update(read_passages([key]))
            columns = passages[key].columns
            alike = (value for value in columns["lemma"].values if start in value.lower().replace("#", ""))
            spellings = [value for value in alike if headword(value).lower() == wanted]
            for position in np.flatnonzero(columns["lemma"].among(*spellings) & columns["upos"].among(*tags)):
                yield key, int(position)
