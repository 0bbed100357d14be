from paradigms.formats.rows import DEFECTIVE
from paradigms.forms import set_cell
from paradigms.review import Answer, decide_forms
from paradigms.table import table_of
from tests.core.builders import add_verbs, cell, suggest
from tests.review.lexicons import FIRST, SECOND, THIRD, doubt_forms, see_in_corpus


def slots(language, lemma):
    return {slot.cell.label: slot for slot in table_of(language.lexemes.get(lemma=lemma)).slots}


def test_each_cell_has_its_state(spanish, verbs):
    add_verbs(spanish, {"contar": {"V;PRS;1;PL": "", "V;PRS;2;PL": ""}})
    contar = spanish.lexemes.get(lemma="contar")
    decide_forms(contar, None, [Answer(cell(spanish, THIRD).pk, "cuenta", ("cuenta",))])
    set_cell(contar, cell(spanish, "V;PRS;2;PL"), None, [DEFECTIVE], [])
    suggest(spanish, [("contar", SECOND, "contas", 0.5)])
    assert {label: (slot.state, slot.texts) for label, slot in slots(spanish, "contar").items()} == {
        FIRST: ("attested", ["cuento"]),
        SECOND: ("suggested", ["contas"]),
        THIRD: ("accepted", ["cuenta"]),
        "V;PRS;1;PL": ("unfilled", []),
        "V;PRS;2;PL": ("defective", [DEFECTIVE]),
    }


def test_the_corpus_backs_only_the_form_that_it_has(spanish, verbs):
    see_in_corpus(spanish, "contar", "cuenta", "Number=Sing|Person=3", 4)
    see_in_corpus(spanish, "contar", "cuentas", "Number=Sing|Person=2", 2)
    table = slots(spanish, "contar")
    assert (table[THIRD].tokens, table[SECOND].tokens, table[SECOND].corpus) == (4, 0, {"cuentas": 2})


def test_a_doubted_form_and_an_unsure_suggestion_are_flagged(spanish, verbs):
    doubt_forms(spanish, {"cuento": "conto"})
    table = slots(spanish, "contar")
    assert [label for label in table if table[label].doubted] == [FIRST]
    assert [label for label in table if table[label].unsure] == [SECOND]


def test_a_larger_table_takes_no_more_queries(spanish, verbs, django_assert_num_queries):
    add_verbs(spanish, {"contar": {f"V;X{number}": "x" for number in range(50)}})
    contar = spanish.lexemes.get(lemma="contar")
    suggest(spanish, [("contar", SECOND, "contas", 0.5)])
    with django_assert_num_queries(5):
        assert len(table_of(contar).slots) == 53
