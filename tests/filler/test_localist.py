import numpy as np
import torch

from paradigms.filler.api import load, train
from paradigms.filler.data import Settings
from paradigms.filler.localist import HIDDEN, LocalistNetwork
from paradigms.filler.method import Inventory
from tests.filler.languages import best_forms, emptied, language, verb


def test_a_step_follows_the_published_equations():
    torch.manual_seed(0)
    network = LocalistNetwork(Inventory(["a", "b"], [["PL"]], [7], []))
    hidden, memory = 5 * torch.randn(2, 1, HIDDEN)
    meaning, _ = network.begin(np.array([[0, 1]]))

    z = torch.cat((network.segment.weight[2], network.meaning.weight[0] + network.meaning.weight[1]))
    w = torch.cat((network.from_segment.weight, network.from_meaning.weight), 1)
    i, f, o, c = (w @ z + network.recurrent.weight @ hidden[0] + network.from_meaning.bias).chunk(4)
    i, f, o = ((gate / 5 + 1 / 2).clamp(0, 1) for gate in (i, f, o))
    expected = o * (f * memory[0] + i * c.tanh()).tanh()

    torch.testing.assert_close(network.step(meaning, torch.tensor([2]), (hidden, memory))[0][0], expected)


def test_it_fills_gaps_of_lexemes_that_it_knows_and_nothing_of_others():
    whole = [paradigm for paradigm in language() if paradigm.pos == "V"]
    gapped = [emptied(paradigm, keep=["V;1;SG", "V;2;SG", "V;PST"]) for paradigm in whole[:6]]
    filler = load(train([*gapped, *whole[6:]], Settings(method="localist")).dump())
    tables = filler.fill(gapped)
    right = [
        best_forms(table).items() <= word.forms.items() for table, word in zip(tables, whole, strict=False)
    ]
    assert all(tables)
    assert sum(right) >= 4
    assert filler.fill([emptied(verb("pitolar"))]) == [{}]
