"""The default method: reading networks and analogy propose forms, and each weighs all of them."""

import math
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Indel

from .analogy import Vote, analogies
from .data import Cell
from .lessons import most_shown, teach
from .lexemes import Question, cell_order
from .method import Guesses, Inventory, Method, Plan, Report, Tick
from .network import Network, Reading, Vocabulary
from .ranking import Defaults, Floats, Pool, log_odds
from .search import form_chances, likeliest_forms
from .tables import Tables

SOURCES_READ = 3
SOURCES_COMPARED = 4
MOST_CANDIDATES = 6
FAINTEST = 0.01
FLOOR = 1e-4
BACKWARD = True
SCALE = 1.0
NETWORKS = 4

MERITS = {
    "networks' mean": 0.4,
    "networks' product": 0.3,
    "further sources": 0.1,
    "first source": 0.0,
    "backward": 0.2,
    "analogy log": 0.2,
    "analogy": 0.5,
    "analogy by reliability": 0.3,
    "analogy product": 0.0,
    "beginning": 0.1,
    "ending": 0.1,
    "is known form": 0.0,
    "rare": 0.0,
    **dict.fromkeys("deep,deep back,max,near,near back,reliable,further back,distance,near distance,b1,b2,e1,e2,e3".split(","), 0.0),
}
GROUNDS = {
    "constant": -1.0,
    "odds": 1.0,
    "networks' odds": 1.0,
    "networks' product": 0.0,
    "analogy": 0.5,
    "analogy by reliability": 0.3,
    "analogy weight": 0.0,
    "reliability": 0.3,
    "cell rarity": -1.0,
    "sources": 0.5,
    "ending": 0.0,
    "alone": 0.0,
    "e2": 0.0,
    "distance": 0.0,
    "near": 0.0,
    "known": 0.0,
    "unseen": 0.0,
}


def readings(tables: Tables, question: Question, sources: list[Cell]) -> list[Reading]:
    most = most_shown(tables)
    known = [(cell, question.lexeme.forms[cell]) for cell in sources[: max(most, SOURCES_READ)]]
    return [
        Reading([source, *known[:rank], *known[rank + 1 :]][:most], question.cell)
        for rank, source in enumerate(known[:SOURCES_READ])
    ]


class _Evidence:
    """Everything that is known for or against the candidates of a run of questions."""

    def __init__(self, networks: Sequence[Network], tables: Tables, questions: Sequence[Question], tick: Tick) -> None:
        self.networks, self.tables, self.questions, self.tick = networks, tables, questions, tick
        self.sources = [tables.best_sources(*question) for question in questions]
        self.readings = [readings(tables, *pair) for pair in zip(questions, self.sources, strict=True)]
        self.votes = analogies(tables, questions, self.sources, SOURCES_COMPARED, tick)
        self.found = self._search()
        self.candidates = [self._shortlist(found, votes) for found, votes in zip(self.found, self.votes, strict=True)]
        self.owners = np.repeat(np.arange(len(questions)), [len(forms) for forms in self.candidates])
        self.forms = [form for forms in self.candidates for form in forms]

    def _search(self) -> list[dict[tuple[int, int], dict[str, float]]]:
        """Every network reads some source and every source is read: far cheaper than all pairs."""
        count = len(self.networks)
        found: list[dict[tuple[int, int], dict[str, float]]] = [{} for _ in self.questions]
        for member, network in enumerate(self.networks):
            places = [
                (number, turn % len(readings))
                for number, readings in enumerate(self.readings)
                if readings
                for turn in range(member, max(count, len(readings)), count)
            ]
            forms = likeliest_forms(network, [self.readings[n][rank] for n, rank in places], self.tick)
            for (number, rank), chances in zip(places, forms, strict=True):
                found[number][rank, member] = chances
        return found

    @staticmethod
    def _shortlist(found: dict[tuple[int, int], dict[str, float]], votes: list[Vote]) -> list[str]:
        support: dict[str, float] = {}
        for opinions in (list(found.values()), [vote.shares for vote in votes if vote.shares]):
            for opinion in opinions:
                for form, chance in opinion.items():
                    support[form] = support.get(form, 0.0) + chance / len(opinions)
        ranked = sorted(support, key=support.__getitem__, reverse=True)[:MOST_CANDIDATES]
        return ranked[:1] + [form for form in ranked[1:] if support[form] >= FAINTEST]

    def chances(self) -> tuple[Floats, Floats]:
        """By candidate and source, NaN where not read: the chance of the form, and of the source from it."""
        forward = np.full((len(self.forms), SOURCES_READ, len(self.networks)), np.nan)
        backward = forward.copy()
        jobs: list[list[tuple[int, int, bool]]] = [[] for _ in self.networks]
        for row, (number, form) in enumerate(zip(self.owners.tolist(), self.forms, strict=True)):
            contested = len(self.candidates[number]) > 1
            for (rank, member), found in self.found[number].items():
                if form in found:
                    forward[row, rank, member] = found[form]
                else:
                    jobs[member].append((row, rank, False))
                if contested and BACKWARD:
                    jobs[member].append((row, rank, True))
        for member, (network, places) in enumerate(zip(self.networks, jobs, strict=True)):
            readings, forms = [], []
            for row, rank, reverse in places:
                reading, form = self.readings[self.owners[row]][rank], self.forms[row]
                readings.append(Reading([(reading.target, form)], reading.known[0][0]) if reverse else reading)
                forms.append(reading.form if reverse else form)
            for (row, rank, reverse), chance in zip(places, form_chances(network, readings, forms, self.tick), strict=True):
                (backward if reverse else forward)[row, rank, member] = chance
        return forward, backward

    def by_analogy(self) -> tuple[Floats, Floats, Floats]:
        """By candidate and source: its share of the vote, the vote's weight, the source's reliability."""
        shares = np.zeros((len(self.forms), SOURCES_COMPARED))
        weights, reliability = np.zeros((2, len(self.questions), SOURCES_COMPARED))
        row = 0
        for number, (votes, forms) in enumerate(zip(self.votes, self.candidates, strict=True)):
            for rank, vote in enumerate(votes):
                weights[number, rank] = vote.weight
                reliability[number, rank] = self.tables.reliability(self.sources[number][rank], self.questions[number].cell)
                for place, form in enumerate(forms):
                    shares[row + place, rank] = vote.shares.get(form, 0.0)
            row += len(forms)
        return shares, weights[self.owners], reliability[self.owners]

    def pool(self) -> Pool:
        forward, backward = self.chances()
        shares, weights, reliability = self.by_analogy()
        read = ~np.isnan(forward)
        sources = read.any(2).sum(1)
        mean = np.nansum(forward, (1, 2)) / read.sum((1, 2))
        product = np.nansum(np.log(forward + FLOOR), (1, 2)) / read.sum((1, 2))
        first = np.nansum(forward[:, 0], 1) / read[:, 0].sum(1)
        back = np.nansum(np.log(backward + FLOOR), (1, 2)) / read.sum((1, 2))
        strength = -np.log1p(-reliability) * weights / (weights + 1)
        total = strength.sum(1) + 0.1
        analogy = (strength * shares).sum(1) / total
        sure = (strength * shares).max(1)
        facts, near, dist = [], [], []
        exemplars = []
        for number, form in zip(self.owners.tolist(), self.forms, strict=True):
            lexeme, cell = self.questions[number]
            column = self.tables.columns.get(cell)
            edges = (*column.shared_edges(form), *column.edge_counts(form)) if column else (0,) * 7
            shown = [r.known[0] for r in self.readings[number]]
            near.append([len(c & cell) / len(c | cell) for c, _ in shown] + [0] * (SOURCES_READ - len(shown)))
            dist.append([Indel.distance(f, form) for _, f in shown] + [99] * (SOURCES_READ - len(shown)))
            facts.append((*edges, form in lexeme.forms.values(), self.tables.count(cell), len(self.candidates[number])))
            exemplars.append([vote.exemplars[form] for vote in self.votes[number] if form in vote.exemplars])
        beginning, ending, b1, b2, e1, e2, e3, known, count, rivals = np.array(facts, dtype=float).reshape(-1, 10).T
        near, dist = np.array(near).reshape(-1, SOURCES_READ), np.array(dist).reshape(-1, SOURCES_READ)
        has = read.any(2)
        by_source = np.nansum(np.log(forward + FLOOR), 2) / read.sum(2).clip(min=1)
        back_source = np.nansum(np.log(backward + FLOOR), 2) / read.sum(2).clip(min=1)
        w = np.exp(6 * near) * has
        w /= w.sum(1, keepdims=True)
        wr = (reliability[:, :SOURCES_READ] / (1.02 - reliability[:, :SOURCES_READ])) ** 2 * has
        wr /= wr.sum(1, keepdims=True)
        rarity = 1 / np.sqrt(count + 1)
        merits = {
            "networks' mean": np.log(mean + FLOOR),
            "networks' product": product,
            "further sources": product * (sources - 1),
            "first source": np.log(first + FLOOR),
            "backward": back,
            "analogy log": np.log(analogy + 0.02),
            "analogy": analogy,
            "analogy by reliability": sure,
            "analogy product": (strength * np.log(shares + 0.02)).sum(1) / np.sqrt(total),
            "beginning": np.minimum(beginning, 6),
            "ending": np.minimum(ending, 6),
            "is known form": known,
            "rare": rarity * product,
            "deep": np.nansum(np.log(forward + 1e-9), (1, 2)) / read.sum((1, 2)) / 2,
            "deep back": np.nansum(np.log(backward + 1e-9), (1, 2)) / read.sum((1, 2)) / 2,
            "max": np.where(has, by_source, -99).max(1),
            "near": (w * by_source).sum(1),
            "near back": (w * back_source).sum(1),
            "reliable": (wr * by_source).sum(1),
            "further back": back * (sources - 1),
            "distance": dist.min(1).clip(max=8),
            "near distance": (w * dist.clip(max=10)).sum(1),
            "b1": np.log(b1 + 0.3),
            "b2": np.log(b2 + 0.3),
            "e1": np.log(e1 + 0.3),
            "e2": np.log(e2 + 0.3),
            "e3": np.log(e3 + 0.3),
        }
        grounds = {
            "networks' odds": log_odds(mean.clip(max=1 - FLOOR)) / 4,
            "networks' product": product / 4,
            "analogy": analogy,
            "analogy by reliability": sure,
            "analogy weight": np.log1p(weights.max(1)) / 8,
            "reliability": -np.log1p(-reliability[:, 0]),
            "cell rarity": rarity,
            "sources": np.log(sources),
            "ending": np.minimum(ending, 6) / 4,
            "alone": rivals == 1,
            "e2": np.log((e2 + 0.3) / (count + 1)) / 4,
            "distance": dist.min(1).clip(max=8) / 4,
            "near": near.max(1),
            "known": known,
            "unseen": count == 0,
        }
        return Pool(self.owners, self.forms, exemplars, np.column_stack(list(merits.values())), np.column_stack(list(grounds.values())))


class Reader(Method[Network]):
    defaults = Defaults(tuple(MERITS.values()), tuple(GROUNDS.values()))
    reads_lemmas = True

    def inventory(self, tables: Tables) -> Inventory:
        symbols = {symbol for column in tables.columns.values() for symbol in "".join(column.forwards)}
        return Inventory(sorted(symbols), [list(cell_order(cell)) for cell in tables.cells], [])

    def plan(self, tables: Tables) -> Plan:
        patterns = tables.patterns()
        steps = min(18 * tables.size**0.55, 60 + 5 * patterns, 8_000)
        networks = max(1, min(NETWORKS, int(3500 / steps), patterns // 30))
        return Plan(networks, int(steps * SCALE), 0.1)

    def network(self, inventory: Inventory) -> Network:
        return Network(Vocabulary(inventory.symbols, map(frozenset, inventory.cells)))

    def teach(
        self, network: Network, tables: Tables, steps: int, pace: float, random: np.random.Generator, report: Report, guesses: Guesses
    ) -> None:
        teach(network, tables, steps, pace, random, report, guesses)

    def propose(self, networks: Sequence[Network], tables: Tables, questions: Sequence[Question], tick: Tick) -> Pool:
        return _Evidence(networks, tables, questions, tick).pool()
