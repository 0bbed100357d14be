"""The columns of a sheet that name a dimension, such as `case` or `mood`, and so give a row its features."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from lexicon.formats.sheet import Sheet
from paradigms.features import DIMENSIONS
from paradigms.formats.feature_sets import feature_set
from paradigms.glosses import dimension_of, familiar_features

FORM = "form"
_NAMES = {**{name: name for name in DIMENSIONS}, "num": "number", "pers": "person"}
# A dictionary may give these for a whole lexeme: a noun's gender, or the case that a verb governs.
_LEXICAL = ("gender", "animacy", "aspect", "case")
_ROWS_PROBED = 500


def names_dimension(column: str) -> bool:
    return column in _NAMES


def dimension_columns(sheet: Sheet, cell_features: Iterable[str]) -> list[str]:
    """Tell them by the first rows from columns that only describe a lexeme."""
    columns = sheet.columns
    named = [column for column in columns if column in _NAMES]
    # An exported sheet has every feature in its headings.
    if not named or "id" in columns:
        return []
    rows = [
        dict(zip(columns, values, strict=False))
        for _, values in islice(sheet.rows, _ROWS_PROBED)
        if any(values)
    ]
    lemmas = {row.get("lemma") for row in rows}
    headed = {dimension_of(feature) for label in cell_features for feature in feature_set(label)}

    def gives_features(column: str) -> bool:
        dimension, values = _NAMES[column], [value for row in rows if (value := row.get(column))]
        if dimension == "number" and all(map(str.isdigit, values)):
            return False
        varies = len({(row.get("lemma"), row.get(column)) for row in rows}) > 1.5 * len(lemmas)
        if FORM in columns or varies:
            return True
        familiar = sum(familiar_features(value) is not None for value in values)
        return dimension not in (*_LEXICAL, *headed) and 2 * familiar > len(values)

    return list(filter(gives_features, named))


@lru_cache(4096)
def features_of(values: tuple[str, ...]) -> str:
    """The features that a row's values in those columns give: `genitive`, `pl` are `GEN;PL`."""
    return ";".join(";".join(familiar_features(value) or [value]) for value in values if value)
