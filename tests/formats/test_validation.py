from lexicon.formats.source import Source
from lexicon.lexemes import edit_lexeme
from lexicon.transfer.importing import import_files
from lexicon.validation import validate

TYPES = r'''
%(letter-set (!v aeiou))
sign := *top* & [ STEM list ] """A sign.""".
n_-_c_le := sign.
N_-_M_le :< sign.
sign :+ [ ONSET onset ].
con := *top*.
plural := %suffix (!vy !vys) (* s) (\) \)s) sign.
'''
LEXICON = """
dog_n1 := n_-_c_le & [ ORTH < "dog" >, ONSET con, X *top* ].
air_n1 := n_-_m_LE & [ ORTH < "air" >, ONSET voc ].
cat_n1 := n_-_x_le & [ ORTH < "cat" > ].
"""


def findings(language):
    return [str(finding) for finding in validate(language)]


def test_unknown_parents_and_values_are_errors(erg, load):
    load(erg, "types.tdl", TYPES, "types")
    load(erg, "lexicon.tdl", LEXICON)
    assert findings(erg) == [
        "error: The grammar has no type n_-_x_le: cat_n1",
        "error: The grammar has no type voc: air_n1",
    ]


def test_a_type_file_imported_as_tdl_makes_no_entries(erg, load):
    assert "read as the grammar's types" in load(erg, "types.tdl", TYPES).notes[0]
    assert (erg.entries.count(), erg.grammar_types.count()) == (0, 5)


def test_a_newer_type_file_replaces_the_older_and_leaves_the_others(erg, load):
    load(erg, "a.tdl", "a := *top*.\nb := a.\n")
    load(erg, "other.tdl", "c := a.\n", "types")
    assert load(erg, "a.tdl", "a := *top*.\nb := a.\n").change_id is None
    load(erg, "a.tdl", "a := *top*.\n")
    assert sorted(erg.grammar_types.values_list("name", flat=True)) == ["a", "c"]


def test_a_list_of_names_checks_lexical_types_and_prepositions_only(erg, load):
    load(erg, "names.txt", "n_pp_c_le\n_to_p_sel_rel\n", "types")
    load(erg, "a.csv", "lemma,type,preposition\nway,n_pp_c_le,to\nday,n_pp_c_le,two\n")
    assert findings(erg) == ["error: The grammar has no type _two_p_sel_rel: day_n1"]


def test_doubtful_entries_are_warnings(erg, load):
    load(erg, "a.csv", "lemma,type\nway,n_pp_c_le\n")
    load(erg, "a.tdl", 'a := t & [ ORTH < "x" > ].\nb :=  t &\n [ ORTH < "x" > ].\n')
    lexeme = erg.lexemes.get(lemma="way")
    edit_lexeme(lexeme, None, lexeme.changed_in_id, "road", "N")
    assert findings(erg) == [
        "warning: An earlier entry is the same but for its identifier: b",
        "warning: The stem is not the lemma of the entry's lexeme: way_n1",
        "warning: The type n_pp_c_le takes a bound preposition, but none is named: way_n1",
        "warning: Types were not checked. Import the grammar's type files to have that done",
    ]


def test_the_srgs_own_entries_and_ours_use_its_types(shared_data, srg, load):
    folder = shared_data / "lexicons"
    import_files(srg, None, [Source(folder / "srg-type-names.txt")], "types")
    import_files(srg, None, [Source(folder / "srg-sample.tdl")])
    load(srg, "a.csv", "lemma,type,preposition\ntemor,n_pp-pp_de-mc_native_le,acerca de\n")
    assert findings(srg) == []
