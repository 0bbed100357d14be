"""Trains a filler from nothing, or adjusts the last one when little has changed."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from lexicon.progress import Progress, silent

from .data import Paradigm, Settings, TooLittleData
from .guessing import choose_gaps
from .holdout import Holdout, right_candidates
from .lexemes import Lexeme, Spelling
from .method import Report
from .model import METHODS, Filler
from .ranking import Pool, Ranking
from .tables import Tables
from .threads import on_one_thread, side_by_side

FEWEST_LEXEMES = 3
FEWEST_FORMS = 10
# The last part of training takes in the held-out forms and the surest guesses, at a gentler rate.
FINISHING_SHARE = 0.33
FINISHING_PACE = 0.45
# The finished model completes tables better, but that takes time.
MOST_GUESSED_AGAIN = 12_000
# Past this share of changed forms, the old calibration is too stale to keep.
MOST_DRIFT = 0.05
ADJUSTING_SHARE = 0.1
ADJUSTING_PACE = 0.15


def read_lexemes(paradigms: Sequence[Paradigm], spelling: Spelling, progress: Progress) -> list[Lexeme]:
    """Raises TooLittleData unless there is something to learn from."""
    lexemes = []
    for number, paradigm in enumerate(paradigms):
        if number % 200 == 0:
            progress("Reading forms", number / len(paradigms))
        lexemes.append(spelling.lexeme(paradigm))
    sizes = [len(lexeme.inflected_cells()) for lexeme in lexemes if len(lexeme.forms) > 1]
    if len(sizes) < FEWEST_LEXEMES or sum(sizes) < FEWEST_FORMS:
        each = "two or more forms each" if spelling.settings.opaque_lemmas else "inflected forms"
        raise TooLittleData(
            f"Too little to learn from. Filling needs at least {FEWEST_LEXEMES} lexemes with {each}, and"
            f" {FEWEST_FORMS} such forms in all; this language has {len(sizes)} and {sum(sizes)}. Add the"
            " full tables of a few words: ten for each part of speech make a good start."
        )
    return lexemes


def part_of(report: Report, start: float, share: float) -> Report:
    return lambda done: report(start + share * done)


def _from_nothing(
    paradigms: Sequence[Paradigm], lexemes: list[Lexeme], spelling: Spelling, tables: Tables, report: Report
) -> Filler:
    """Each network first learns without a fold of its own, and its guesses there fit the ranking."""
    settings = spelling.settings
    method, random = METHODS[settings.method], np.random.default_rng(abs(settings.seed))
    inventory, plan = method.inventory(tables), method.plan(tables)
    needs_a_form = settings.opaque_lemmas or not method.reads_lemmas
    holdout = Holdout(paradigms, lexemes, int(needs_a_form), random)
    finishing = int(FINISHING_SHARE * plan.steps)
    folds = [holdout.draw(plan.hidden) for _ in range(plan.networks)]
    networks = [method.new_network(inventory, member, random) for member in range(plan.networks)]

    def examine(member: int, visible: Tables, report: Report) -> Pool:
        return method.propose([networks[member]], visible, folds[member].questions, partial(report, 1))

    def calibrate(pools: list[Pool]) -> tuple[Ranking, dict[str, float]]:
        rights = [right_candidates(*pair, paradigms, spelling) for pair in zip(pools, folds, strict=True)]
        pool, right = Pool.join(pools), np.concatenate(rights)
        hidden_lexemes = len({row for fold in folds for row in fold.rows})
        ranking = Ranking.fit(pool, right, hidden_lexemes, method.defaults(tables))
        return ranking, ranking.figures(pool, right, sum(len(fold.questions) for fold in folds))

    def begin(member: int, random: np.random.Generator, report: Report) -> Pool:
        visible = Tables(folds[member].visible)
        method.teach(networks[member], visible, plan.steps - finishing, 1.0, random, report, {})
        return examine(member, visible, report)

    early = part_of(report, 0, 1 - FINISHING_SHARE)
    late = part_of(report, 1 - FINISHING_SHARE, FINISHING_SHARE)
    ranking, figures = calibrate(side_by_side(begin, plan.networks, random, early))
    gaps = choose_gaps(paradigms, lexemes, tables, random)
    guesses = gaps.guesses(method.propose(networks, tables, gaps.questions, partial(late, 0)), ranking)
    if gaps.in_whole_tables:
        tables = tables.with_guesses(guesses)
        pools = [examine(member, Tables(fold.visible, guesses), early) for member, fold in enumerate(folds)]
        ranking, figures = calibrate(pools)

    def finish(member: int, random: np.random.Generator, report: Report) -> None:
        method.teach(networks[member], tables, finishing, FINISHING_PACE, random, report, guesses)

    side_by_side(finish, plan.networks, random, late)
    if gaps.in_whole_tables:
        again = gaps._replace(questions=gaps.questions[:MOST_GUESSED_AGAIN])
        better = again.guesses(method.propose(networks, tables, again.questions, partial(late, 1)), ranking)
        tables = Tables(lexemes, {**guesses, **better})
    return Filler(spelling, tables, inventory, networks, ranking, figures)


def _drift(previous: Filler, tables: Tables) -> float:
    """The share of forms changed since the calibration; all of them if the networks lack weights."""
    needed = METHODS[previous.spelling.settings.method].inventory(tables)
    for kind in ("symbols", "cells", "keys"):
        now, before = (set(map(str, getattr(inventory, kind))) for inventory in (needed, previous.inventory))
        if not now <= before:
            return 1.0
    old, new = (
        {(lexeme.key, *entry) for lexeme in known.lexemes for entry in lexeme.forms.items()}
        for known in (previous.tables, tables)
    )
    return previous.drift + max(len(new - old), len(old - new)) / len(old)


def _adjusted(previous: Filler, spelling: Spelling, tables: Tables, drift: float, report: Report) -> Filler:
    method, random = METHODS[spelling.settings.method], np.random.default_rng(abs(spelling.settings.seed))
    networks = copy.deepcopy(previous.networks)
    steps = int(ADJUSTING_SHARE * method.plan(tables).steps)

    def adjust(member: int, random: np.random.Generator, report: Report) -> None:
        method.teach(networks[member], tables, steps, ADJUSTING_PACE, random, report, {})

    if drift > previous.drift:
        side_by_side(adjust, len(networks), random, report)
    return replace(previous, spelling=spelling, tables=tables, networks=networks, drift=drift)


@on_one_thread()
def train(
    paradigms: Sequence[Paradigm],
    settings: Settings,
    previous: Filler | None = None,
    progress: Progress = silent,
) -> Filler:
    """Starts from `previous` if it has the same settings and nearly the same forms."""
    if previous and previous.spelling.settings != settings:
        previous = None
    spelling = Spelling(settings, previous.spelling.segments if previous else ())
    lexemes = read_lexemes(paradigms, spelling, progress)
    tables = Tables(lexemes)
    report = partial(progress, "Training")
    report(0)
    if previous and (drift := _drift(previous, tables)) <= MOST_DRIFT:
        return _adjusted(previous, spelling, tables.with_guesses(previous.tables.guesses), drift, report)
    return _from_nothing(paradigms, lexemes, spelling, tables, report)
