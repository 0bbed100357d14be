"""The suggested forms that await review, for scoring or for reading elsewhere."""

from collections.abc import Iterator

from lexicon.formats.sheet import plain_tsv
from lexicon.models import Language
from lexicon.transfer.exporting import ExportRun
from paradigms.review import pending_forms


def export_suggestions(run: ExportRun) -> Iterator[str]:
    suggestions = pending_forms(run.language).order_by("lexeme__sort_key", "lexeme", "cell")
    rows = run.read(suggestions.values_list("lexeme__lemma", "cell__label", "candidates"))
    yield from plain_tsv([["lemma", "features", "form", "confidence"]])
    yield from plain_tsv(
        [lemma, label, form, f"{confidence:.6f}"]
        for lemma, label, candidates in rows
        for form, confidence, *_ in candidates
    )


def has_suggestions(language: Language) -> bool:
    return pending_forms(language).exists()
