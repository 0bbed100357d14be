"""Beam search over the reading network's actions, and the scoring of given forms."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from .arrays import Readings, Scripts
from .method import Tick
from .network import IMPOSSIBLE, Network
from .vocabulary import COPIED, EDGE, FIRST_SYMBOL, Reading

BEAM = 4
# A hypothesis this far behind the best one is dropped, so that a sure form costs a beam of one.
MARGIN = math.log(100)
MOST_ACTIONS = 60
BATCH = 512


def survivors(
    owners: NDArray[np.int64], totals: NDArray[np.float32], best_finished: NDArray[np.float32], beam: int
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.float32]]:
    """One step of many beams: the hypothesis, action and score of each extension worth keeping.

    `totals` scores every action after every hypothesis. `best_finished` is brought up to date.
    """
    best = best_finished.copy()
    np.maximum.at(best, owners, totals.max(1))
    parents, actions = np.nonzero(totals > best[owners, None] - MARGIN)
    owners, scores = owners[parents], totals[parents, actions]
    order = np.lexsort((-scores, owners))
    kept = order[np.arange(len(order)) - np.searchsorted(owners[order], owners[order]) < beam]
    ended = kept[actions[kept] == EDGE]
    np.maximum.at(best_finished, owners[ended], scores[ended])
    return parents[kept], actions[kept], scores[kept]


def _batches(readings: Sequence[Reading]) -> Iterator[list[int]]:
    order = sorted(range(len(readings)), key=lambda n: (len(readings[n].form), readings[n].form))
    for start in range(0, len(order), BATCH):
        yield order[start : start + BATCH]


def _search(network: Network, readings: list[Reading]) -> list[dict[str, float]]:
    vocabulary, put = network.vocabulary, network.tensor
    arrays = Readings(vocabulary, readings)
    distinct, source_of = arrays.distinct_sources()
    (boundaries, lengths), aims = (
        arrays.read(network, distinct),
        arrays.aim(network, np.arange(len(readings))),
    )

    forms = [vocabulary.turned(reading.form) for reading in readings]
    found: list[dict[str, float]] = [{} for _ in readings]
    best_finished = np.full(len(readings), -np.inf, dtype=np.float32)
    owners = np.arange(len(readings))
    scores = np.zeros(len(readings), dtype=np.float32)
    previous, pointers = np.full_like(owners, EDGE), np.zeros_like(owners)
    texts, state = [""] * len(readings), None
    for _ in range(MOST_ACTIONS):
        rows = put(source_of[owners])
        step, state = network.act(
            boundaries.index_select(0, rows), lengths[rows], aims.index_select(0, put(owners)),
            put(previous)[:, None], put(pointers)[:, None], state,
        )  # fmt: skip
        totals = step[:, 0].cpu().numpy() + scores[:, None]
        totals[:, EDGE + 1 : FIRST_SYMBOL] = IMPOSSIBLE
        parents, actions, _ = survivors(owners, totals, best_finished, BEAM)
        for parent in parents[actions == EDGE].tolist():
            owner, text, score = owners[parent], vocabulary.turned(texts[parent]), totals[parent, EDGE]
            if text:
                found[owner][text] = found[owner].get(text, 0.0) + math.exp(score)
        parents, actions = parents[actions != EDGE], actions[actions != EDGE]
        if not len(parents):
            break
        owners, scores, starts = owners[parents], totals[parents, actions], pointers[parents]
        boundary, kind = np.divmod(actions - vocabulary.size, 2)
        previous = np.where(boundary >= 0, COPIED + kind, actions)
        pointers = np.where(boundary >= 0, boundary, starts)
        steps = zip(*(a.tolist() for a in (parents, owners, previous, starts, pointers)), strict=True)
        texts = [
            texts[parent]
            + (
                vocabulary.symbols[token - FIRST_SYMBOL] if token >= FIRST_SYMBOL
                else forms[owner][start:end] if token == COPIED
                else ""
            )
            for parent, owner, token, start, end in steps
        ]  # fmt: skip
        state = (state[0].index_select(1, put(parents)), state[1].index_select(1, put(parents)))
    return found


@torch.inference_mode()
def likeliest_forms(network: Network, readings: Sequence[Reading], tick: Tick) -> list[dict[str, float]]:
    """For each reading, the likeliest forms with their probabilities."""
    found: dict[int, dict[str, float]] = {}
    for batch in _batches(readings):
        tick()
        found.update(zip(batch, _search(network, [readings[n] for n in batch]), strict=True))
    return [found[number] for number in range(len(readings))]


@torch.inference_mode()
def form_chances(
    network: Network, readings: Sequence[Reading], forms: Sequence[str], tick: Tick
) -> NDArray[np.float32]:
    """The probability that each reading leads to its form."""
    chances = np.zeros(len(readings), dtype=np.float32)
    for batch in _batches(readings):
        tick()
        scripts = Scripts(network.vocabulary, [readings[n] for n in batch], [forms[n] for n in batch])
        distinct, source_of = scripts.distinct_sources()
        boundaries, lengths = scripts.read(network, distinct)
        for rows in np.array_split(np.argsort(scripts.steps, kind="stable"), -(-len(batch) // 128)):
            own = network.tensor(source_of[rows])
            logs = scripts.chances(network, rows, boundaries.index_select(0, own), lengths[own])
            chances[np.array(batch)[rows]] = logs.exp().cpu().numpy()
    return chances
