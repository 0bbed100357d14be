"""The default method: reading networks and analogy propose forms, and all the evidence ranks them."""

from collections.abc import Sequence

import numpy as np

from .evidence import default_weights, weigh
from .lessons import most_shown, teach
from .lexemes import Question, cell_order
from .method import Inventory, Method, Plan, Tick
from .network import Network
from .opinions import Opinions
from .ranking import Pool
from .tables import Tables
from .vocabulary import Vocabulary

PATTERNS_FOR_A_NETWORK = 25
VARIED = 600
HIDDEN_SHARE = 0.12
# The range of how many hidden forms, over all the networks, calibrate well enough.
ENOUGH_HIDDEN = 1400, 4000


class Reader(Method[Network]):
    defaults = staticmethod(default_weights)
    reads_lemmas = True
    teach = staticmethod(teach)

    def inventory(self, tables: Tables) -> Inventory:
        symbols = {symbol for column in tables.columns.values() for symbol in "".join(column.forwards)}
        sparse = most_shown(tables) == 1
        endings = [tables.columns[cell].common_endings() if sparse else [] for cell in tables.cells]
        return Inventory(sorted(symbols), [list(cell_order(cell)) for cell in tables.cells], [], endings)

    def plan(self, tables: Tables) -> Plan:
        """Little data is soon learned, and the time left goes to more networks, whose errors differ."""
        patterns, sparse = tables.patterns, most_shown(tables) == 1
        # In sparse tables, a form teaches something new with each other form that it is paired with.
        pairs = sum(len(it.inflected_cells()) * (len(it.forms) - 1) for it in tables.lexemes)
        needed = 850 + 0.9 * ((pairs if sparse else tables.size) * patterns) ** 0.5
        steps = int(min(needed, 60 + 5 * patterns, 3700 + tables.size / 60))
        # They train two at a time.
        # With few changes to learn they mostly agree, and more are worth having only if they come cheap.
        networks = 4 if steps <= (1950 if sparse and patterns >= VARIED else 950) else 2
        networks = max(1, min(networks, patterns // PATTERNS_FOR_A_NETWORK))
        enough = np.clip(tables.size / 50, *ENOUGH_HIDDEN) / networks
        return Plan(networks, steps, int(min(HIDDEN_SHARE * tables.size, enough)))

    def network(self, inventory: Inventory, member: int) -> Network:
        """Every other one is mirrored, as networks that work from opposite ends make different mistakes."""
        return Network(Vocabulary(inventory, mirrored=member % 2 == 1))

    def propose(
        self, networks: Sequence[Network], tables: Tables, questions: Sequence[Question], tick: Tick
    ) -> Pool:
        return weigh(tables, questions, Opinions(networks, tables, questions, tick))
