"""Choosing what a find and replace works on, and running a large one as a job."""

from typing import Any

from lexicon.models import Language
from lexicon.replace import EntryReplacer, LemmaReplacer, Replacer, Rule
from lexicon.search import Selection
from paradigms.replace import FormReplacer
from training.running import Run

TARGETS = {"forms": "Forms", "lemmas": "Lemmas", "entries": "Entries (TDL)"}


def replacer(
    language: Language, target: str, find: str, replacement: str, place: str, features: str, **selected: Any
) -> Replacer:
    selection, rule = Selection(**selected), Rule(find, replacement, place)
    if target == "forms":
        return FormReplacer(language, selection, rule, features)
    return (LemmaReplacer if target == "lemmas" else EntryReplacer)(language, selection, rule)


def replace(run: Run, plan: dict[str, Any], as_of: int, count: int, skipped: list[int]) -> None:
    with run.landing() as outcome:
        change = replacer(run.language, **plan).replace(run.user, as_of, count, skipped, run.progress)
        outcome.message, outcome.result = f"{change}.", {"change_id": change.pk}
