"""The names of a grammar's types and rules, from its TDL files or from a plain list."""

import re
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum
from itertools import islice

from lexicon.formats.limits import MAX_IDENTIFIER_LENGTH
from lexicon.formats.problems import InputError, Problems, quoted
from lexicon.formats.tdl import Written, is_spelling, statements
from lexicon.formats.tdl_text import fold, is_identifier

TOP = "*top*"
_STATEMENTS_PROBED = 500
# How grammars name their files of rules, which nothing in them need tell from types.
_RULES = re.compile("rule|rinst|infl|construction", re.IGNORECASE)
_OPERATOR = re.compile(r":[=<+]|:include|:begin")


def is_name_list(text: str) -> bool:
    return not _OPERATOR.search(text)


def read_types(text: str, name: str, problems: Problems) -> list[str]:
    """The folded names, each once."""
    if is_name_list(text):
        lines = enumerate((line.partition(";")[0].strip() for line in text.split("\n")), 1)
        found = [(line, word) for line, word in lines if word]
    else:
        written = statements([text], name, problems)
        found = [(line, it.identifier) for line, _, _, it in written if it.kind in (":=", ":<")]
    for line, word in found:
        if not is_identifier(word) or len(word) > MAX_IDENTIFIER_LENGTH:
            problems.add(
                name, line, f"{quoted(word)} is not a type name. Give TDL, or one name on each line."
            )
    return list(dict.fromkeys(fold(word) for _, word in found))


class Content(Enum):
    ENTRIES = "entries"
    TYPES = "types"
    RULES = "rules"


def content_of(blocks: Iterable[str], name: str, named_lexicon: bool = False) -> Content:
    """Tell from its first definitions what a TDL file defines. Words have spellings, and the others do not.

    If the user has `named_lexicon`, definitions that could be either are taken for words.
    """
    first: list[Written] = []
    with suppress(InputError):
        first.extend(islice(statements(blocks, name, Problems()), _STATEMENTS_PROBED))
    defined = [it.statement for it in first if it.statement.kind in (":=", ":<")]
    spelt = sum(bool(it.words) or any(map(is_spelling, it.strings)) for it in defined)
    begun = " ".join(it.text for it in first if it.statement.kind == ":begin")
    if not defined or 2 * spelt > len(defined) or re.search(r":status\s+\S*entry", begun):
        return Content.ENTRIES
    names = {TOP, *(fold(it.identifier) for it in defined)}
    parents = [fold(parent) for it in defined for parent in it.parents if fold(parent) != fold(it.identifier)]
    if ":type" in begun or not names.isdisjoint(parents):
        return Content.TYPES
    if any(it.affixed for it in defined) or re.search(r":status\s+\S*rule", begun):
        return Content.RULES
    if named_lexicon or (spelt and not _RULES.search(name)):
        return Content.ENTRIES
    return Content.RULES if _RULES.search(name) and "type" not in name.lower() else Content.TYPES
