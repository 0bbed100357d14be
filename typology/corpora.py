"""Reading a language's stored corpora."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from lexicon.bulk import chunks, rows_at_once
from lexicon.models import Language
from typology.models import Corpus, Occurrences, StoredPassage
from typology.passages import Passage
from typology.words import Vocabulary


def passage_keys(language: Language) -> list[int]:
    stored = StoredPassage.objects.filter(corpus__language=language)
    return list(stored.order_by("corpus", "number").values_list("pk", flat=True))


def read_passages(keys: Iterable[int]) -> Iterator[tuple[int, Passage]]:
    """In the order given, less any whose import has been undone."""
    for chunk in chunks(keys, rows_at_once(StoredPassage)):
        contents = dict(
            StoredPassage.objects.filter(pk__in=chunk, corpus__in=Corpus.objects.all()).values_list(
                "pk", "content"
            )
        )
        yield from ((key, Passage.from_bytes(bytes(contents[key]))) for key in chunk if key in contents)


def vocabulary(language: Language, tags: Iterable[str] | None = None) -> Vocabulary:
    rows = Occurrences.objects.filter(corpus__language=language)
    if tags is not None:
        rows = rows.filter(upos__in=tags)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for upos, lemma, count in rows.values_list("upos", "lemma", "count").iterator():
        counts[upos][lemma] += count
    return dict(counts)
