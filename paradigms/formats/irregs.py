"""irregs.tab: rows of `form RULE stem`, between two lines that hold a lone double quote.

`cells` maps a rule to the cell that it makes. Any other rule gets the cell `RULE=name`.
"""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from lexicon.formats.problems import Problems
from lexicon.formats.source import Source
from lexicon.formats.tdl_text import is_identifier
from paradigms.formats.feature_sets import feature_set
from paradigms.formats.rows import FormRow, LeaveOut, has_form

OWN_CELL = "RULE="
# The LKB reads the whole file as one Lisp string, and splits its rows at spaces.
_UNWRITABLE = re.compile(r'[\s"\\]|^;')


class Rules(NamedTuple):
    cells: Mapping[str, str]
    # Those that serve in place of the others where the form is the stem itself.
    unchanged: Mapping[str, str]


def read_irregs(
    source: Source,
    cells: Mapping[str, str],
    problems: Problems,
    on_comment: Callable[[int], None],
    on_rule: Callable[[str], None],
) -> Iterator[FormRow]:
    by_rule = {rule.upper(): cell for rule, cell in cells.items()}
    quotes = [number for number, line in source.lines() if line.strip() == '"']
    first, last = (quotes[0], quotes[-1]) if len(quotes) > 1 else (0, sys.maxsize)
    for number, line in source.lines():
        fields = line.split()
        if fields in ([], ['"']):
            continue
        if fields[0].startswith(";"):
            on_comment(number)
        elif not first < number < last:
            problems.add(source.name, number, 'this stands outside the two lines of " that enclose the rows.')
        elif len(fields) == 3 and is_identifier(fields[1]):
            form, rule, stem = fields
            on_rule(rule)
            yield FormRow(stem, by_rule.get(rule.upper(), OWN_CELL + rule), form, line=number)
        else:
            problems.add(source.name, number, "expected a form, a rule and a stem, each of them one word.")


def write_irregs(rows: Iterable[FormRow], rules: Rules, leave_out: LeaveOut) -> Iterator[str]:
    @cache
    def rules_for(features: str, unchanged: bool) -> list[str]:
        own = [name.removeprefix(OWN_CELL) for name in features.split(";") if name.startswith(OWN_CELL)]
        named = (
            sorted(rule for rule, cell in cells.items() if feature_set(cell) == feature_set(features))
            for cells in (rules.unchanged if unchanged else {}, rules.cells)
        )
        return own or next(filter(None, named), [])

    yield '"\n'
    for row in rows:
        if not has_form(row, leave_out):
            continue
        if not (names := rules_for(row.features, row.form == row.lemma)):
            leave_out("forms in cells for which the profile names no rule of the grammar", str(row))
        elif _UNWRITABLE.search(f"{row.form}{row.lemma}"):
            leave_out("forms or lemmas with a space, a double quote or a backslash", str(row))
        else:
            yield from (f"{row.form} {rule} {row.lemma}\n" for rule in names)
    yield '"\n'
