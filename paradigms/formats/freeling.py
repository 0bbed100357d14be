"""A FreeLing dictionary: `form lemma TAG lemma TAG`, one line for each lower-cased form.

`recipes` gives each part of speech the places of its EAGLES tag. A place is fixed text, or a mapping
from features to letters, of which the largest set that the cell holds is taken:

    N: [NC, {MASC: M, FEM: F, "": C}, {SG: S, PL: P}, "000"]
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from lexicon.parts_of_speech import among
from paradigms.formats.feature_sets import bracketed, feature_set
from paradigms.formats.rows import FormRow, LeaveOut, has_form

Recipe = Sequence[str | Mapping[str, str]]


def eagles_tag(recipe: Recipe, features: str) -> str | None:
    cell, tag = feature_set(features), ""
    # A tag has one person and one number, so it cannot say what a clitic or a second argument adds.
    arguments = [inner for _, inner in map(bracketed, cell) if inner]
    has_person = not cell.isdisjoint("123")
    if (
        len(arguments) + has_person > 1
        or any("PRO" in it for it in arguments)
        or ("PRO" in cell and among(cell) != "PRO")
    ):
        return None
    cell = cell.union(*arguments)
    for place in recipe:
        choices = place if isinstance(place, Mapping) else {"": place}
        fits = [name for name in sorted(choices, key=str) if feature_set(str(name)) <= cell]
        if not fits:
            return None
        tag += str(choices[max(fits, key=lambda name: len(feature_set(str(name))))])
    return tag or None


def write_freeling(
    groups: Iterable[Iterable[FormRow]], recipes: Mapping[str, Recipe], leave_out: LeaveOut
) -> Iterator[str]:
    """Forms that differ only in case must come in the same group."""
    tag_for = cache(lambda pos, features: eagles_tag(recipes.get(pos, ()), features))
    yield "<IndexType>\nDB_MAP\n</IndexType>\n<Entries>\n"
    for group in groups:
        analyses: defaultdict[str, set[str]] = defaultdict(set)
        for row in group:
            if not has_form(row, leave_out):
                continue
            if " " in f"{row.form}{row.lemma}":
                leave_out("forms or lemmas of several words", str(row))
            elif f"{row.form}".startswith("<") and f"{row.form}".endswith(">"):
                leave_out("forms that FreeLing would take for the name of a section", str(row))
            elif tag := tag_for(row.pos, row.features):
                analyses[f"{row.form}".lower()].add(f"{row.lemma} {tag}")
            else:
                leave_out("forms in cells for which the profile has no FreeLing tag", str(row))
        yield from (f"{form} {' '.join(sorted(analyses[form]))}\n" for form in sorted(analyses))
    yield "</Entries>\n"
