"""What the two methods of filling have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

import numpy as np
import torch
from torch import nn

from .descent import device
from .lexemes import Question
from .ranking import Defaults, Pool
from .tables import Guesses, Tables

Report = Callable[[float], None]
Tick = Callable[[], None]
AnyNetwork = TypeVar("AnyNetwork", bound=nn.Module)


class Plan(NamedTuple):
    """How much to train. It follows from the data alone, so a seed always gives one result."""

    networks: int
    steps: int
    # How many forms are hidden from each network at first.
    hidden: int


class Inventory(NamedTuple):
    """Whatever the networks have weights for. It is fixed when training starts from nothing."""

    symbols: list[str]
    cells: list[list[str]]
    keys: list[int]
    # For each cell, the endings that the reader always writes out.
    endings: list[list[str]]


class Method(ABC, Generic[AnyNetwork]):
    # Whether a lexeme can be filled from its lemma alone.
    reads_lemmas: ClassVar[bool]

    @abstractmethod
    def inventory(self, tables: Tables) -> Inventory: ...

    @abstractmethod
    def defaults(self, tables: Tables) -> Defaults: ...

    @abstractmethod
    def plan(self, tables: Tables) -> Plan: ...

    @abstractmethod
    def network(self, inventory: Inventory, member: int) -> AnyNetwork: ...

    def new_network(self, inventory: Inventory, member: int, random: np.random.Generator) -> AnyNetwork:
        with torch.random.fork_rng():
            torch.manual_seed(int(random.integers(1 << 62)))
            return self.network(inventory, member).to(device()).eval()

    @abstractmethod
    def teach(
        self,
        network: AnyNetwork,
        tables: Tables,
        steps: int,
        pace: float,
        random: np.random.Generator,
        report: Report,
        guesses: Guesses,
    ) -> None:
        """`pace` scales the learning rate: 1 for a new network, less to adjust a trained one."""

    @abstractmethod
    def propose(
        self, networks: Sequence[AnyNetwork], tables: Tables, questions: Sequence[Question], tick: Tick
    ) -> Pool: ...
