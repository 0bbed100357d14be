import random

import pytest

from paradigms.filler.own_cells import LEAST_CHANCE, Known, OwnCells, learn
from tests.filler.languages import cell, stems

CASES = ["NOM", "ACC", "GEN", "DAT", "INS", "ESS"]
TABLE = [cell(f"N;{case};{number}") for number in ("SG", "PL") for case in CASES]
GENDERS = {
    gender: [cell(f"{gender};{it}") for it in map(";".join, TABLE)] for gender in ("MASC", "FEM", "NEUT")
}


def weigh(lexemes, lexeme):
    """The chance of each empty cell, and those that are offered."""
    model = OwnCells.load(learn(lexemes).dump())
    found = model.chances([lexeme], model.cells)
    empty = [
        (it, chance, offered)
        for it, chance, offered in zip(model.cells, found.cells[0], found.offered[0], strict=True)
        if it not in lexeme.has
    ]
    return {it: chance for it, chance, _ in empty}, {it for it, _, offered in empty if offered}


def gendered(size, count=300):
    chance = random.Random(0)
    endings = dict(zip(GENDERS, "oae", strict=True))
    return [
        Known(stem + endings[gender], chance.sample(GENDERS[gender], size))
        for stem in stems(count)
        for gender in [chance.choice(list(GENDERS))]
    ]


@pytest.mark.parametrize("size", [2, 5, 11])
def test_a_noun_is_offered_the_cells_of_its_own_gender_however_few_forms_there_are(size):
    lexemes = gendered(size)
    own = next(cells for cells in GENDERS.values() if lexemes[0].has[0] in cells)
    chances, offered = weigh(lexemes, lexemes[0])
    assert offered == set(own) - set(lexemes[0].has)
    assert (
        min(chances[it] for it in offered) > 0.99
        and max(chances[it] for it in chances.keys() - offered) < 0.02
    )


@pytest.mark.parametrize(
    ("rivals", "count", "size"),
    [("MASC FEM", 2, 2), ("MASC FEM", 100, 1), ("INTR TR", 3, 1), ("I II", 3, 2), ("I II III", 4, 2)],
)
def test_a_few_tables_show_a_class_and_one_form_is_enough_for_a_gender(rivals, count, size):
    tables = [[cell(f"N;{name};{number}") for number in ("SG", "PL")] for name in rivals.split()]
    lexemes = [Known("", table[:size]) for table in tables] * count + [Known("", it[1:]) for it in tables]
    chances, offered = weigh(lexemes, Known("", tables[0][:1]))
    assert offered == {tables[0][1]} and chances[tables[1][0]] < LEAST_CHANCE


def test_nouns_that_do_have_both_genders_are_offered_both():
    chance, table = random.Random(0), GENDERS["MASC"] + GENDERS["FEM"]
    lexemes = [Known("", chance.sample(table, 2)) for _ in range(200)]
    assert min(weigh(lexemes, lexemes[0])[0].values()) > 0.99


def test_the_extra_cells_of_two_odd_words_are_not_offered_to_all():
    odd = Known("", TABLE + [cell(f"N;LGSPEC{n};{number}") for n in (1, 2) for number in ("SG", "PL")])
    assert not weigh([Known("", TABLE)] * 100 + [odd] * 2, Known("", TABLE))[1]


def test_a_cell_that_many_full_tables_lack_is_not_certain_for_them():
    short = [Known("", [it]) for it in TABLE[1:]] * 2
    lexemes = [Known("", TABLE)] * 50 + [Known("", TABLE[1:])] * 40 + short
    assert weigh(lexemes, Known("", TABLE[1:]))[0][TABLE[0]] < 0.5


def test_ten_tables_make_no_cell_certain():
    assert 0.9 < max(weigh([Known("", TABLE)] * 10, Known("", TABLE[:1]))[0].values()) < 0.99


def test_a_bare_lemma_gets_one_class_by_its_ending_and_is_never_certain():
    lexemes = gendered(5)
    chances, offered = weigh(lexemes, Known("zzza", []))
    assert offered == set(GENDERS["FEM"]) and 0.9 < max(chances.values()) < 0.99
    chances, offered = weigh(lexemes, Known("zzzu", []))
    assert len(offered) == len(TABLE) and max(chances.values()) < 0.5
    assert len(learn(lexemes).options(Known("zzzu", []))) == 3


def test_a_few_nouns_of_both_genders_do_not_give_the_others_both():
    masculine, feminine = (
        [cell(f"N;{gender};{number}") for number in ("SG", "PL")] for gender in ("MASC", "FEM")
    )
    lexemes = [Known("", cells) for cells in [masculine] * 90 + [feminine] * 90 + [masculine + feminine] * 9]
    assert weigh(lexemes, Known("", masculine[:1]))[1] == {masculine[1]}


@pytest.mark.parametrize(
    "tables",
    [
        lambda chance: [TABLE] * 5 + [TABLE[:2]] * 200,
        lambda chance: [chance.sample(TABLE, 2) for _ in range(300)],
        lambda chance: [[it for it in TABLE if chance.random() < 0.9] for _ in range(300)] + [TABLE[1:]],
        lambda chance: [TABLE] * 100 + [TABLE[1:]],
    ],
    ids=["principal parts", "sparse", "dense", "one gap"],
)
def test_unfinished_tables_are_no_class(tables):
    lexemes = [Known("", cells) for cells in tables(random.Random(0))]
    assert min(weigh(lexemes, lexemes[-1])[0].values()) > 0.99


def test_cells_that_a_corpus_seldom_shows_are_still_offered():
    chance = random.Random(0)
    lexemes = [
        Known(
            "",
            set(
                chance.choices(
                    TABLE, [1 / n**1.5 for n in range(1, 13)], k=int(chance.paretovariate(0.8)) % 500 + 1
                )
            ),
        )
        for _ in range(1500)
    ]
    for has in (TABLE[:1], TABLE[:3], TABLE[:4]):
        assert weigh(lexemes, Known("", has))[1] == set(TABLE) - set(has)


def test_tables_that_stop_at_the_singular_are_open_unless_they_are_most():
    singular = Known("", TABLE[:6])
    chances, offered = weigh([Known("", TABLE)] * 80 + [singular] * 8, singular)
    assert not offered and 0.05 < chances[TABLE[-1]] < 0.5
    assert weigh([Known("", TABLE)] * 10 + [singular] * 80, singular)[1] == set(TABLE[6:])
