"""The sizes past which an input is refused. Each is far above real use."""

import re

from lexicon.formats.problems import quoted

MAX_FILE_BYTES = 1024**3
# A workbook is held in memory while it is read, and so is a TDL file from its first fault on.
MAX_TDL_BYTES = 128 * 1024**2
MAX_WORKBOOK_BYTES = 256 * 1024**2
MAX_LINE_LENGTH = 100_000
MAX_WORD_LENGTH = 300
MAX_IDENTIFIER_LENGTH = 640
MAX_TDL_NESTING = 100
# The largest whole number that JavaScript holds exactly.
MAX_ID = 2**53 - 1

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff]")


def word_fault(role: str, word: str) -> str | None:
    """Why a lemma, a form or the like cannot be stored, if it cannot."""
    if len(word) > MAX_WORD_LENGTH:
        return f"the {role} {quoted(word)} is longer than {MAX_WORD_LENGTH} characters."
    if "\ufffd" in word:
        return f"the {role} {quoted(word)} has lost a letter, when it was read or saved in a wrong encoding."
    if not word.isprintable() and _CONTROL.search(word):
        return f"the {role} {quoted(word)} holds a line break, a tab or another control character."
    return None
