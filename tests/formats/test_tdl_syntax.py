from types import SimpleNamespace

import pytest

from lexicon.formats.limits import MAX_TDL_NESTING
from lexicon.formats.problems import Problems
from lexicon.formats.tdl import CODING_LINE, read_entries, read_entry, with_type, write_lexicon

EVERY_CONSTRUCT = r'''
;;; A header

#| A block comment,

   with a blank line and fake := entry. |#
one := a & b & """Before a term.""" [ STEM < "a \"b\"", "c\\" >, ; inside.
   X.Y #tag & [ Z 'old ], L <! !>, M < a, ... >, N < a . #tag >, R ^[a-z]+\$$, E [ ] ]
"""A "doc".
More \""" of it.""". ; beside

; a passage of its own


; above
two:=a&[STEM<!"x.y;z"!>].
three :< a.
one :+ [ EXTRA + ].
; the end
'''


def read(text):
    """Having checked that it makes no difference where the blocks of a large file are cut."""
    whole, lines = read_in([text]), text.splitlines(keepends=True)
    assert read_in(lines) == whole
    for cut in range(min(len(lines), 40)):
        assert read_in(["".join(lines[:cut]), "".join(lines[cut:])]) == whole
    return whole


def read_in(blocks):
    problems, directives = Problems(), []
    entries = list(read_entries(blocks, "a.tdl", problems, directives))
    return SimpleNamespace(entries=entries, directives=directives), list(map(str, problems.found))


def written(lexicon):
    return "".join(write_lexicon((entry.before, entry.tdl, entry.after) for entry in lexicon.entries))


def test_every_construct_is_written_back_as_it_was_read():
    lexicon, problems = read(EVERY_CONSTRUCT)
    assert problems == []
    assert written(lexicon) == CODING_LINE + EVERY_CONSTRUCT
    assert [(it.identifier, it.types, it.stem, it.line) for it in lexicon.entries] == [
        ("one", ["a", "b"], 'a "b" c\\', 7),
        ("two", ["a"], "x.y;z", 16),
        ("three", ["a"], "", 17),
    ]


def test_comments_go_with_the_entry_that_they_touch():
    one, two, _ = read(EVERY_CONSTRUCT)[0].entries
    assert one.after == " ; beside\n\n; a passage of its own\n"
    assert two.before == "\n\n; above\n"


def test_writing_and_reading_again_is_stable():
    once = written(read("a := t. b := t. #| x |# c := t. ; y\n")[0])
    assert written(read(once)[0]) == once


@pytest.mark.parametrize(
    ("body", "stem"),
    [
        ('[ KEYREL.PRED "_dog_n_rel", ORTH < "dog" > ]', "dog"),
        ('[ KEYREL.PRED "_dog_n_rel", ORTH.FIRST "dog" ]', "dog"),
        ('[ MORPH [ STEM < "hot", string & "dog" > ] ]', "hot dog"),
        ('[ KEYREL.CARG "1" ]', ""),
    ],
)
def test_the_spelling_is_found_under_any_feature(body, stem):
    assert read_entry(f"a := t & {body}.").stem == stem


def test_directives_become_comments_since_the_lkb_cannot_read_them():
    lexicon, _ = read(':begin :instance :status lex-entry. a := t.\n:include "more".\n:end :instance.\n')
    assert [text for _, text in lexicon.directives][1:] == [':include "more".', ":end :instance."]
    assert read(written(lexicon))[0].directives == []
    assert [entry.identifier for entry in read(written(lexicon))[0].entries] == ["a"]


def test_every_fault_is_listed_with_its_line():
    _, problems = read(
        'a := t & [ STEM < "a" > ]\n'
        'b := t & [ STEM < "b > ].\n'
        'c := t & [ STEM < "c" >, ].\n'
        'd := [ STEM < "d" > ].\n'
        "e := t.\n"
        "E := t.\n"
        "o'clock := t.\n"
        "f := t & [ A b\n"
    )
    assert problems == [
        "a.tdl, line 2: expected “&” or a final “.” in “a”, but found “b”.",
        "a.tdl, line 2: the string is not closed on its line.",
        "a.tdl, line 3: expected a feature in “c”, but found “]”.",
        "a.tdl, line 4: “d” has no type.",
        "a.tdl, line 6: “E” is already defined on line 5 (letter case does not tell identifiers apart). "
        "Rename or remove one of them.",
        "a.tdl, line 7: expected “:=” in “o”, but found “'clock”.",
        "a.tdl, line 8: expected “,” or “]” in “f”, but found the end of the text.",
    ]


@pytest.mark.parametrize(("text", "what"), [("a := t.\n#| b\n", "comment"), ('a :=\n""" t.\n', "docstring")])
def test_an_unclosed_passage_is_reported_where_it_begins(text, what):
    assert read(text)[1] == [f"a.tdl, line 2: the {what} is never closed."]


def test_nesting_has_a_limit_and_the_length_of_a_list_has_none():
    def nested(depth):
        return "a := t & " + "[ F " * depth + "x" + " ]" * depth + ".\n"

    assert read(nested(MAX_TDL_NESTING))[1] == []
    assert read(nested(10_000))[1] == ["a.tdl, line 1: “a” is nested more than 100 deep."]
    assert read("a := t & [ " + "F." * 10_000 + "F x ].\n")[1] == read(nested(10_000))[1]
    assert read("a := t & [ F < " + "x, " * 10_000 + "x > ].\n")[1] == []


def test_changing_the_type_touches_nothing_else():
    assert with_type('n := ; n\n n & m & [ A "n" ].', "other") == 'n := ; n\n other & m & [ A "n" ].'
