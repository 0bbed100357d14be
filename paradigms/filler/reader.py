"""The default method: reading networks and analogy propose forms, and all the evidence ranks them."""

from collections.abc import Sequence

from .evidence import DEFAULTS, weigh
from .lessons import most_shown, teach
from .lexemes import Question, cell_order
from .method import Inventory, Method, Plan, Tick
from .network import Network, Vocabulary
from .opinions import Opinions
from .ranking import Pool
from .tables import Tables

PATTERNS_FOR_A_NETWORK = 25
HIDDEN_SHARE = 0.12


class Reader(Method[Network]):
    defaults = DEFAULTS
    reads_lemmas = True
    teach = staticmethod(teach)

    def inventory(self, tables: Tables) -> Inventory:
        symbols = {symbol for column in tables.columns.values() for symbol in "".join(column.forwards)}
        sparse = most_shown(tables) == 1
        endings = [tables.columns[cell].common_endings() if sparse else [] for cell in tables.cells]
        return Inventory(sorted(symbols), [list(cell_order(cell)) for cell in tables.cells], [], endings)

    def plan(self, tables: Tables) -> Plan:
        """Little data is soon learned, and the time left goes to more networks, whose errors differ."""
        patterns = tables.patterns()
        needed = 850 + 0.9 * (tables.size * patterns) ** 0.5
        steps = int(min(needed, 60 + 5 * patterns, 5500 + tables.size / 100))
        # They train two at a time.
        networks = 4 if steps <= 950 else 2 if steps <= 2500 else 1
        networks = max(1, min(networks, patterns // PATTERNS_FOR_A_NETWORK))
        return Plan(networks, steps, HIDDEN_SHARE)

    def network(self, inventory: Inventory) -> Network:
        return Network(Vocabulary(inventory))

    def propose(
        self, networks: Sequence[Network], tables: Tables, questions: Sequence[Question], tick: Tick
    ) -> Pool:
        return weigh(tables, questions, Opinions(networks, tables, questions, tick))
