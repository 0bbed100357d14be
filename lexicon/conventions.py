"""How a grammar's own files name cells and parts of speech: the `conventions` section of a profile."""

from collections.abc import Callable, Mapping
from typing import Any

from lexicon.changes import delete_rows, save_row
from lexicon.errors import Refusal
from lexicon.models import Change, Convention
from lexicon.parts_of_speech import NAMES


def _is_word(value: Any) -> bool:
    return isinstance(value, str) and value.split() == [value]


def _is_tag_recipe(value: Any) -> bool:
    def is_place(place: Any) -> bool:
        return all(map(_is_word, place.values())) if isinstance(place, Mapping) else _is_word(place)

    return isinstance(value, list) and all(map(is_place, value))


_SHAPES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "parts_of_speech": (
        lambda value: isinstance(value, str) and value.upper() in NAMES,
        f"each pattern of types one of {', '.join(NAMES)}, as in n_*: N",
    ),
    "irregs": (
        lambda value: isinstance(value, str) and bool(value),
        "each rule its cell, as in PLUR_ORULE: N;PL",
    ),
    "irregs_unchanged": (_is_word, "each rule its cell, as in ZERO_PLUR_ORULE: N;PL"),
    "irregs_by_stem_feature": (
        lambda value: isinstance(value, Mapping) and all(map(_is_word, [*value, *value.values()])),
        "each feature its rules, as in STEM: {PLUR_ORULE: N;PL}",
    ),
    "freeling": (_is_tag_recipe, "each part of speech the places of its tag, as in N: [NC, {SG: S, PL: P}]"),
}


def set_conventions(change: Change, conventions: Mapping[str, Any]) -> None:
    """Replace the language's conventions, touching only those that differ."""
    for name, mapping in conventions.items():
        if name not in _SHAPES:
            raise Refusal(f"There is no convention “{name}”. The conventions are: {', '.join(_SHAPES)}.")
        fits, shape = _SHAPES[name]
        if (
            not isinstance(mapping, Mapping)
            or not all(map(_is_word, mapping))
            or not all(map(fits, mapping.values()))
        ):
            raise Refusal(f"The convention “{name}” must give {shape}.")
    rows = Convention.objects.filter(language=change.language)
    delete_rows(change, rows.exclude(name__in=conventions))
    for name, mapping in conventions.items():
        row = rows.filter(name=name).first() or Convention(language=change.language, name=name)
        if row.mapping != mapping:
            row.mapping = mapping
            save_row(change, row)
