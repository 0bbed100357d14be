r"""What a person types into one cell of a table, on any page.

>>> read_typed("dreamed, dreamt"), read_typed(r"and\/or"), read_typed("-")
(('dreamed', 'dreamt'), ('and/or',), ('',))
"""

import re

from lexicon.errors import Refusal
from lexicon.formats.problems import quoted
from paradigms.formats.rows import DEFECTIVE, DEFECTIVE_MARK

# What people type between variants. The last is the comma of the Arabic script.
SEPARATORS = ",;/،"
DASHES = ("-", "--", "–", "—")
_VARIANT = re.compile(rf"(?:\\.|[^{SEPARATORS}])+")
_ESCAPED = re.compile(rf"\\([\\{SEPARATORS}?.…*–—-])")


def read_typed(text: str) -> tuple[str, ...]:
    """The variants, of which a dash is DEFECTIVE. A backslash makes a mark part of the form."""
    variants = [part.strip() for part in _VARIANT.findall(text) if part.strip()]
    if any(part in DASHES or part.upper() == DEFECTIVE_MARK for part in variants):
        if len(variants) > 1:
            raise Refusal("A dash says that there is no form, so it cannot stand beside one.")
        return (DEFECTIVE,)
    for part in filter(is_placeholder, variants):
        raise Refusal(f"{quoted(part)} is no form. Type a dash if none exists, or \\ before it if it is one.")
    return tuple(_ESCAPED.sub(r"\1", part) for part in variants)


def as_typed(*texts: str) -> str:
    escaped = (re.sub(rf"[\\{SEPARATORS}]", r"\\\g<0>", text) for text in texts)
    return ", ".join("\\" * (text in DASHES or is_placeholder(text)) + text for text in escaped)


def is_placeholder(text: str) -> bool:
    """Whether it is the sort of thing that people write in place of a form."""
    return bool(text) and not text.strip("?.…*–—- ")
