"""The measures by which the default method ranks and trusts candidates, with their default weights."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from rapidfuzz.distance import Indel

from .analogy import Witnessing, analogies
from .data import Cell
from .edges import edge_support
from .lexemes import Question
from .opinions import Opinions
from .ranking import Defaults, Floats, Pool, log_odds
from .tables import SOURCES, Tables

FLOOR = 1e-5
LONGEST_EDGE = 6
FARTHEST = 8
# Among completed tables a lexeme has only two or three witnesses, so each counts for more.
WITNESSES_AMONG_GUESSES = Witnessing(3.0, 5.0)
# The guesses were made with the held-out forms in view, so those come out a little too well.
CAUTION_AMONG_GUESSES = 0.3

# Two weights each: the usual one, and the one for sparse tables that guesses have completed.
MERITS = {
    "mean chance": (0.25, 0.15),
    "product of chances": (0.35, 0.05),
    "further sources": (0.0, 0.05),
    "reliable sources": (0.2, 0.2),
    "kindred sources": (-0.05, 0.15),
    "log analogy": (0.15, -0.15),
    "surest analogy": (0.5, 0.75),
    "shared beginning": (0.0, 0.05),
    "shared ending": (0.2, 0.15),
    "nearest source": (-0.05, -0.05),
    "distance from kindred sources": (0.1, 0.0),
    "repeats a form": (0.0, -0.2),
    "beginning by all cells": (0.4, 0.55),
    "ending by all cells": (0.2, -0.25),
    "beginning by the harshest cell": (-0.1, -0.05),
    "ending by the harshest cell": (-0.2, 0.2),
    "log analogy with guesses": (0.0, 0.35),
    "surest analogy with guesses": (0.0, 0.35),
}
GROUNDS = {
    "constant": 0.0,
    "odds against rivals": -0.4,
    "odds by the networks": 1.5,
    "product of chances": 0.7,
    "analogy": 1.2,
    "surest analogy": 0.6,
    "exemplars": 0.9,
    "reliability": -0.2,
    "rare cell": -0.5,
    "unseen cell": -1.5,
    "sources": 1.0,
    "shared ending": 1.1,
    "no rival": -0.4,
    "nearest source": -0.1,
    "kinship": 0.6,
    "repeats a form": 0.1,
    # Held-out forms are guessed by one network, so they never move this. Several are right more often.
    "networks to a source": 0.3,
}


def default_weights(tables: Tables) -> Defaults:
    guessed = bool(tables.guesses)
    merits = tuple(pair[guessed] for pair in MERITS.values())
    return Defaults(merits, tuple(GROUNDS.values()), CAUTION_AMONG_GUESSES * guessed)


@lru_cache(maxsize=1 << 16)
def _kinship(source: Cell, target: Cell) -> float:
    return len(source & target) / len(source | target)


def _by_source(tables: Tables, questions: Sequence[Question], opinions: Opinions) -> Floats:
    """Five arrays of candidates by sources, 0 where a lexeme has fewer sources."""
    facts: list[tuple[float, ...]] = []
    for (lexeme, target), sources, votes, forms in zip(
        questions, opinions.sources, opinions.votes, opinions.candidates, strict=True
    ):
        known = [
            (lexeme.forms[source], vote, tables.reliability(source, target), _kinship(source, target))
            for source, vote in zip(sources, votes, strict=False)
        ]
        absent = [(0, 0, 0, 0, 0)] * (SOURCES - len(known))
        for form in forms:
            facts += [
                (vote.shares.get(form, 0), vote.weight, reliability, kinship, Indel.distance(text, form))
                for text, vote, reliability, kinship in known
            ]
            facts += absent
    return np.array(facts, dtype=float).reshape(-1, SOURCES, 5).transpose(2, 0, 1)


def _by_candidate(tables: Tables, questions: Sequence[Question], opinions: Opinions) -> Floats:
    facts = []
    for (lexeme, target), forms in zip(questions, opinions.candidates, strict=True):
        column = tables.columns.get(target)
        for form in forms:
            edges = column.shared_edges(form) if column else (0, 0)
            facts.append((*edges, form in lexeme.forms.values(), tables.count(target), len(forms)))
    return np.array(facts, dtype=float).reshape(-1, 5).T


def _by_guessed_tables(tables: Tables, questions: Sequence[Question], opinions: Opinions) -> Floats:
    """Each candidate's share of the analogy from each source, among tables that guesses have completed.

    In sparse tables, no lexeme has the wanted cell and all of this one's known cells, until it is completed.
    """
    shares = np.zeros((len(opinions.forms), SOURCES))
    if tables.guesses:
        pairs = zip(opinions.sources, opinions.candidates, strict=True)
        contested = [sources if len(forms) > 1 else [] for sources, forms in pairs]
        votes = analogies(tables.completed, questions, contested, opinions.tick, WITNESSES_AMONG_GUESSES)
        for row, (number, form) in enumerate(zip(opinions.owners.tolist(), opinions.forms, strict=True)):
            shares[row, : len(votes[number])] = [vote.shares.get(form, 0) for vote in votes[number]]
    return shares


def _mean(values: Floats, weights: Floats) -> Floats:
    return np.asarray((np.nan_to_num(values) * weights).sum(1) / weights.sum(1))


def weigh(tables: Tables, questions: Sequence[Question], opinions: Opinions) -> Pool:
    shares, exemplars, reliability, kinship, distance = _by_source(tables, questions, opinions)
    beginning, ending, repeats, count, rivals = _by_candidate(tables, questions, opinions)
    edges = edge_support(tables, questions, opinions.sources, opinions.candidates, opinions.tick)
    guessed = _by_guessed_tables(tables, questions, opinions)
    present = reliability > 0
    sources = present.sum(1)
    kindred, reliable = np.exp(6 * kinship) * present, (reliability / (1.02 - reliability)) ** 2
    distance, ending = distance.clip(max=FARTHEST), ending.clip(max=LONGEST_EDGE)
    nearest = np.where(present, distance, FARTHEST).min(1)

    chances = opinions.chances()
    taken, logs = np.isfinite(chances).astype(float), np.log(chances + FLOOR)
    source_read = np.arange(opinions.turns) % sources[:, None]
    mean, product = _mean(chances, taken), _mean(logs, taken)

    strength = -np.log1p(-reliability) * exemplars / (exemplars + 1)
    analogy, surest = (strength * shares).sum(1) / (strength.sum(1) + 0.1), (strength * shares).max(1)

    merits = {
        "mean chance": np.log(mean + FLOOR),
        "product of chances": product,
        "further sources": product * (sources - 1),
        "reliable sources": _mean(logs, taken * np.take_along_axis(reliable, source_read, 1)),
        "kindred sources": _mean(logs, taken * np.take_along_axis(kindred, source_read, 1)),
        "log analogy": np.log(analogy + 0.02),
        "surest analogy": surest,
        "shared beginning": beginning.clip(max=LONGEST_EDGE),
        "shared ending": ending,
        "nearest source": nearest,
        "distance from kindred sources": _mean(distance, kindred),
        "repeats a form": repeats,
        "beginning by all cells": edges[0],
        "ending by all cells": edges[1],
        "beginning by the harshest cell": edges[2],
        "ending by the harshest cell": edges[3],
        "log analogy with guesses": (np.log(guessed + 0.02) * present).sum(1) / sources,
        "surest analogy with guesses": guessed.max(1),
    }
    # Each is scaled to span a few units, as one pull holds them all to their defaults.
    grounds = {
        "odds by the networks": log_odds(mean.clip(max=0.9999)) / 4,
        "product of chances": product / 4,
        "analogy": analogy,
        "surest analogy": surest,
        "exemplars": np.log1p(exemplars.max(1)) / 8,
        "reliability": -np.log1p(-reliability[:, 0]),
        "rare cell": 1 / np.sqrt(count + 1),
        "unseen cell": count == 0,
        "sources": np.log(sources),
        "shared ending": ending / 4,
        "no rival": rivals == 1,
        "nearest source": nearest / 4,
        "kinship": kinship.max(1),
        "repeats a form": repeats,
        "networks to a source": np.log2(len(opinions.networks)) / sources**2,
    }
    alike = [
        [vote.exemplars[form] for vote in votes if form in vote.exemplars]
        for votes, forms in zip(opinions.votes, opinions.candidates, strict=True)
        for form in forms
    ]
    return Pool(
        opinions.owners,
        opinions.forms,
        alike,
        np.column_stack([merits[name] for name in MERITS]),
        np.column_stack([grounds[name] for name in list(GROUNDS)[2:]]),
    )
