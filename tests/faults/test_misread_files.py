"""Files as people have them are read as they are meant, or refused with the cause."""

import numpy as np
import pytest

from lexicon.formats.source import Source
from lexicon.validation import validate
from paradigms.cells import cell_key
from paradigms.features import fits
from paradigms.layout import cell_names
from paradigms.table import table_of
from tests.faults.conftest import INPUTS
from typology.concordance import concordance
from typology.cql.matcher import Matcher
from typology.cql.parser import parse
from typology.formats import conllu
from typology.formats.relations import as_universal
from typology.passages import Passage
from typology.words import Sentence, Word


def keyed(language):
    return sorted(language.forms.values_list("lexeme__lemma", "cell__key", "text"))


def classes(language):
    return sorted(language.lexemes.values_list("lemma", "pos"))


@pytest.mark.parametrize("name", ["two-arguments.tsv", "nested-features.tsv"])
def test_two_arguments_with_swapped_numbers_are_two_cells(spanish, take, exported, name):
    take(spanish, name)
    assert exported(spanish, "unimorph") == (INPUTS / name).read_text()


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("N;GEN(INDF;PL)", "gen(pl, indf);n", True),
        ("V;NOM(3,SG);ACC(PSS(1,SG),PL)", "V;ACC(PL;PSS(SG;1));NOM(SG,3)", True),
        ("V;PRS;1;3;SG", "V;SG;3;1;PRS", True),
        ("V;3;SG;ACC;PRO;3;PL", "V;3;PL;ACC;PRO;3;SG", False),
        ("V;NFIN;ACC;PRO;3;SG;DAT;PRO;1;PL", "V;NFIN;DAT;PRO;3;SG;ACC;PRO;1;PL", False),
    ],
)
def test_order_matters_only_where_it_tells_arguments_apart(one, other, same):
    assert (cell_key(one) == cell_key(other)) == same


def test_the_order_within_brackets_splits_no_cell(spanish, take):
    take(spanish, "nested-order.tsv")
    assert spanish.cells.count() == spanish.forms.count() == 2


def test_bracketed_arguments_are_laid_out_by_person_and_number(spanish, take):
    take(spanish, "bracket-headings.tsv", "nested-features.tsv")
    names = cell_names(tuple(spanish.cells.values_list("label", flat=True)))
    assert names["V;PRS;NOM(1,PL)"] == "present 1 plural"
    assert names["V;PRS;NOM(1;SG);ACC(3;PL)"] == "present 1 singular object 3 plural"


def test_rows_of_one_lemma_are_homographs_unless_they_complete_each_other(spanish, take, load):
    take(spanish, "homograph-rows.csv")
    banks = [
        (str(it), it.forms.get(cell__key="N;PL").text, it.comments.get().text)
        for it in spanish.lexemes.order_by("pk")
    ]
    assert banks == [("Bank", "Bänke", "bench"), ("Bank (2)", "Banken", "money house")]
    assert take(spanish, "homograph-rows.csv").change_id is None
    load(spanish, "a.csv", "lemma,N;SG,N;PL\nTür,Tür,\nTür,,Türen\n")
    assert spanish.lexemes.get(lemma="Tür").forms.count() == 2


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("case-number-form.csv", [("rosa", "GEN;PL", "rosarum"), ("rosa", "GEN;SG", "rosae")]),
        ("mood-column.csv", [("cantar", "1;IND;PRS;SG", "canto"), ("cantar", "1;PRS;SBJV;SG", "cante")]),
        ("underscore-heading.csv", [("mata", "1;N;SG", "matak"), ("mata", "2;N;SG", "matam")]),
        ("features-second.tsv", [("walk", "NOM(3,SG);PRS;V", "walks"), ("walk", "PST;V", "walked")]),
        ("unimorph.args", [("walk", "NOM(3,SG);PRS;V", "walks"), ("walk", "PST;V", "walked")]),
        ("paralex-old/x.package.json", [("walk", "PST", "walked")]),
        ("paralex-tagged/t.package.json", [("llover", "1;PRS;SG;V", ""), ("llover", "3;PRS;SG;V", "llueve")]),
    ],
)
def test_each_form_lands_in_its_cell(spanish, take, name, first):
    take(spanish, name)
    assert keyed(spanish)[:2] == first and spanish.lexemes.count() == 1


def test_a_gender_or_a_row_number_beside_a_paradigm_is_no_feature(spanish, load):
    load(spanish, "a.csv", "number,lemma,gender,N;SG\n1,mesa,f,mesa\n2,sol,m,sol\n")
    assert keyed(spanish) == [("mesa", "N;SG", "mesa"), ("sol", "N;SG", "sol")]


def test_a_short_row_is_named(spanish, refused):
    [problem] = refused(spanish, "a.csv", (INPUTS / "short-row.csv").read_bytes())
    assert problem.startswith("a.csv, line 3: the row has 3 values, and the header 4")


def test_what_a_spreadsheet_leaves_in_place_of_a_form_is_refused(spanish, refused):
    problems = refused(spanish, "a.csv", (INPUTS / "excel-errors.csv").read_bytes())
    assert [problem.partition(":")[0][-1] for problem in problems] == list("23467")


def test_types_are_types_and_rules_are_no_words(erg, take, load):
    take(erg, "base-types.tdl", "leaf-types.tdl", "leaf-lexicon.tdl", "type-defined-twice.tdl")
    load(erg, "irules.tdl", "plural := %suffix (* s) plural-lex-rule.\nsingular := singular-lex-rule.\n")
    load(erg, "lrules.tdl", "passive := passive-lex-rule.\n")
    assert classes(erg) == [("otter", "N")]
    assert (erg.grammar_types.count(), erg.grammar_rules.count(), validate(erg)) == (7, 3, [])


def test_the_spelling_wins_over_an_earlier_list_of_strings(erg, load):
    load(
        erg,
        "a.tdl",
        'a := n_-_c_le & [ TAGS < "x" >, ORTH < "ant" > ].\nb := n_-_c_le & [ X < "y" >, STEM.FIRST "bee" ].',
    )
    assert classes(erg) == [("ant", "N"), ("bee", "N")]


def test_a_typo_attests_nothing_and_a_compound_meets_its_lexeme(spanish, take):
    take(spanish, "typo.conllu", "typo.tsv")
    person = table_of(spanish.lexemes.get(lemma="person"))
    assert [slot.corpus for slot in person.slots] == [{}, {}]
    assert [line.keyword for line in concordance(spanish, "kirjakauppa")] == ["kirjakaupat"]


@pytest.mark.parametrize(
    ("tags", "cell", "fitting"),
    [
        ("Case=Acc,Nom", "NOM", True),
        ("Number=Ptan", "PL", True),
        ("Number=Ptan", "SG", False),
        ("Case=Sub", "NOM", False),
        ("Degree=Pos", "CMPR", False),
    ],
)
def test_features_fit_cells_as_universal_dependencies_defines_them(tags, cell, fitting):
    assert fits(tags, frozenset({"N", cell})) == fitting


@pytest.mark.parametrize("name", ["plus-reordered.conllu", "plus-eleven.conllu"])
def test_declared_columns_are_heeded(name):
    [sentence] = conllu.read(Source(INPUTS / name))
    assert sentence.words[0][:3] == ("dogs", "dog", "NOUN")


def test_spacys_english_dependencies_become_universal_ones():
    parsed = "His PRON poss 2|fear NOUN nsubj 5|of ADP prep 2|dogs NOUN pobj 3|is AUX root 0|real ADJ acomp 5"
    rows = (row.split() for row in parsed.split("|"))
    words = as_universal(
        [Word(form, form, upos, "_", "_", label, form, int(head)) for form, upos, label, head in rows]
    )
    assert [(word.deprel, word.head) for word in words] == [
        ("nmod:poss", 2),
        ("nsubj", 6),
        ("case", 4),
        ("nmod", 2),
        ("cop", 6),
        ("root", 0),
    ]


@pytest.mark.parametrize(
    ("pattern", "matching"),
    [
        ('[word="Nandu"%d]', True),
        ('[word="nandu"%cd]', True),
        ('[word="nandu"%d]', False),
        ('[lc="ñandú"]', True),
        ('[lemma=="ñan.ú"]', False),
        ('[lemma=="ñandú"]', True),
        ('![upos="VERB"]', True),
        ('![upos="NOUN"]', False),
        ('[word="[[:upper:]][[:lower:]]+"]', True),
        ('[Case="Acc" & Number="Plur"]', True),
        ('[Case!="Nom"]', False),
    ],
)
def test_the_usual_forms_of_cql_are_read(pattern, matching):
    word = Word("Ñandú", "ñandú", "NOUN", "_", "Case=Acc,Nom|Number=Ptan", "root", "Ñandú", 0)
    assert (
        Matcher([parse(pattern)]).matches(Passage.of([Sentence("", [word])]), np.array([1])).item()
        == matching
    )


def test_a_dictionarys_parts_of_speech_are_known_and_others_are_asked_for_once(spanish, take, load):
    take(spanish, "dictionary-pos.csv")
    assert classes(spanish)[2:] == [("run", "V"), ("under", "ADP")]
    sheet = "lemma,pos,gloss,example\nzas,ideo.,bang,¡Zas!\npum,Ideo.,boom,\nver,v.tr,see,\n"
    preview = load(spanish, "a.csv", sheet, dry_run=True)
    assert (len(preview.problems), preview.unknown_labels) == (1, ["ideo."])
    load(spanish, "a.csv", sheet, pos_labels={"ideo.": "interjection"})
    assert {("pum", "INTJ"), ("ver", "V"), ("zas", "INTJ")} <= set(classes(spanish))
    assert spanish.lexemes.get(lemma="zas").comments.count() == 2


def test_a_text_file_may_be_a_list_of_words_but_prose_is_not(spanish, load, refused):
    load(spanish, "a.txt", "mesa\r\n\r\nfin de semana\r\nsol\r\n", pos="noun")
    assert classes(spanish) == [("fin de semana", "N"), ("mesa", "N"), ("sol", "N")]
    assert "not clear" in refused(spanish, "b.txt", "Vino tarde.\nSe fue.\n")[0]
