"""The default method: reading networks and analogy propose forms, and all the evidence ranks them."""

from collections.abc import Sequence

from .evidence import DEFAULTS, weigh
from .lessons import teach
from .lexemes import Question, cell_order
from .method import Inventory, Method, Plan, Tick
from .network import Network, Vocabulary
from .opinions import Opinions
from .ranking import Pool
from .tables import Tables

MOST_NETWORKS = 4
MOST_STEPS = 7000
STEPS_IN_ALL = 3500
HIDDEN_SHARE = 0.1


class Reader(Method[Network]):
    defaults = DEFAULTS
    reads_lemmas = True
    teach = staticmethod(teach)

    def inventory(self, tables: Tables) -> Inventory:
        symbols = {symbol for column in tables.columns.values() for symbol in "".join(column.forwards)}
        return Inventory(sorted(symbols), [list(cell_order(cell)) for cell in tables.cells], [])

    def plan(self, tables: Tables) -> Plan:
        """Little data is soon learned, and the time left goes to more networks, whose errors differ."""
        patterns = tables.patterns()
        steps = int(min(18 * tables.size**0.55, 60 + 5 * patterns, MOST_STEPS))
        networks = max(1, min(MOST_NETWORKS, STEPS_IN_ALL // steps, patterns // 30))
        return Plan(networks, steps, HIDDEN_SHARE)

    def network(self, inventory: Inventory) -> Network:
        return Network(Vocabulary(inventory.symbols, map(frozenset, inventory.cells)))

    def propose(
        self, networks: Sequence[Network], tables: Tables, questions: Sequence[Question], tick: Tick
    ) -> Pool:
        return weigh(tables, questions, Opinions(networks, tables, questions, tick))
