"""The names of a grammar's types, from its TDL type files or from a plain list."""

import re

from lexicon.formats.limits import MAX_IDENTIFIER_LENGTH
from lexicon.formats.problems import Problems, quoted
from lexicon.formats.tdl import Directive, TdlEntry, statements
from lexicon.formats.tdl_text import fold, is_identifier

TOP = "*top*"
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


def defines_types(entries: list[TdlEntry], directives: list[Directive]) -> bool:
    """Whether a file read as a lexicon is really a type file: its definitions inherit from each other."""
    if 2 * sum(bool(entry.stem) for entry in entries) > len(entries):
        return False
    names = {TOP, *(fold(entry.identifier) for entry in entries)}
    return any(text.startswith(":begin :type") for _, text in directives) or any(
        fold(parent) in names for entry in entries for parent in entry.types
    )
