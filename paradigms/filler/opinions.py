"""What the networks and analogy each propose for a run of questions, and the candidates that result."""

from collections.abc import Sequence

import numpy as np

from .analogy import analogies
from .data import Cell
from .lessons import most_shown
from .lexemes import Question
from .method import Tick
from .network import Network
from .ranking import Floats
from .search import form_chances, likeliest_forms
from .tables import SOURCES, Tables
from .vocabulary import Reading

MOST_CANDIDATES = 5
FAINTEST = 0.01
BEYOND_DOUBT = 0.98
# Where every turn gives the favourite this much, a rival that a beam missed is not worth scoring.
CLEAR_LEAD = 0.25
FAR_BEHIND = 0.001


def _readings(tables: Tables, question: Question, sources: list[Cell]) -> list[Reading]:
    most = most_shown(tables)
    known = [(cell, question.lexeme.forms[cell]) for cell in sources[: max(most, SOURCES)]]
    return [
        Reading([source, *known[:rank], *known[rank + 1 :]][:most], question.cell)
        for rank, source in enumerate(known[:SOURCES])
    ]


def first_chances(
    network: Network, tables: Tables, questions: Sequence[Question], forms: Sequence[str], tick: Tick
) -> dict[int, float]:
    """For each question that has a source, the probability that its best one leads to its form."""
    first = {
        number: reading
        for number, question in enumerate(questions)
        for reading in _readings(tables, question, tables.best_sources(*question))[:1]
    }
    chances = form_chances(network, list(first.values()), [forms[number] for number in first], tick)
    return dict(zip(first, chances.tolist(), strict=True))


class Opinions:
    """The networks take turns: on turn t, network t reads source t, each counted round and round.

    So every network reads some source and every source is read, far more cheaply than in all pairs.
    """

    def __init__(
        self, networks: Sequence[Network], tables: Tables, questions: Sequence[Question], tick: Tick
    ) -> None:
        self.networks, self.tick = networks, tick
        self.turns = max(len(networks), SOURCES)
        self.sources = [tables.best_sources(*question) for question in questions]
        self.readings = [_readings(tables, *pair) for pair in zip(questions, self.sources, strict=True)]
        self.votes = analogies(tables, questions, self.sources, tick)
        # For each question and turn taken, the forms found and their probabilities.
        self.found: list[list[dict[str, float]]] = [[] for _ in questions]
        numbers = [number for number, readings in enumerate(self.readings) if readings]
        for turn in range(self.turns):
            found = likeliest_forms(self._network(turn), [self._reading(n, turn) for n in numbers], tick)
            for number, forms in zip(numbers, found, strict=True):
                self.found[number].append(forms)
            numbers = [number for number in numbers if self._needs_another_turn(number)]
        self.candidates = [self._shortlist(number) for number in range(len(questions))]
        self.owners = np.repeat(np.arange(len(questions)), [len(forms) for forms in self.candidates])
        self.forms = [form for forms in self.candidates for form in forms]

    def _network(self, turn: int) -> Network:
        return self.networks[turn % len(self.networks)]

    def _reading(self, number: int, turn: int) -> Reading:
        return self.readings[number][turn % len(self.readings[number])]

    def _needs_another_turn(self, number: int) -> bool:
        """Not once every source has been heard, by a network or by analogy, and no one has a doubt."""
        found, votes = self.found[number], self.votes[number]
        if len(found) >= max(len(self.networks), len(votes)):
            return False
        heard = [*found, *(vote.shares for vote in votes if vote.shares)]
        if len(heard) < 2 or not found[0] or not all(vote.shares for vote in votes[len(found) :]):
            return True
        best = max(found[0], key=found[0].__getitem__)
        return any(opinion.get(best, 0) < BEYOND_DOUBT for opinion in heard)

    def _shortlist(self, number: int) -> list[str]:
        support: dict[str, float] = {}
        for opinions in (self.found[number], [vote.shares for vote in self.votes[number] if vote.shares]):
            for opinion in opinions:
                for form, chance in opinion.items():
                    support[form] = support.get(form, 0.0) + chance / len(opinions)
        ranked = sorted(support, key=support.__getitem__, reverse=True)[:MOST_CANDIDATES]
        return ranked[:1] + [form for form in ranked[1:] if support[form] >= FAINTEST]

    def chances(self) -> Floats:
        """Each candidate's probability on each turn; NaN for a turn that was not taken."""
        chances = np.full((len(self.forms), self.turns), np.nan)
        owners = self.owners.tolist()
        open_questions = [
            bool(forms) and any(opinion.get(forms[0], 0) < CLEAR_LEAD for opinion in found)
            for forms, found in zip(self.candidates, self.found, strict=True)
        ]
        for turn in range(self.turns):
            missed = []
            for row, (number, form) in enumerate(zip(owners, self.forms, strict=True)):
                if turn < len(self.found[number]):
                    opinion = self.found[number][turn]
                    if form in opinion:
                        chances[row, turn] = opinion[form]
                    elif open_questions[number]:
                        missed.append(row)
                    else:
                        chances[row, turn] = FAR_BEHIND * max(opinion.values())
            # The beam did not reach these, but how narrowly it missed them counts.
            readings = [self._reading(owners[row], turn) for row in missed]
            forms = [self.forms[row] for row in missed]
            chances[missed, turn] = form_chances(self._network(turn), readings, forms, self.tick)
        return chances
