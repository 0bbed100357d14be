"""TDL lexicons, read so that writing them gives back the same text.

Every character of a file belongs to one entry: `before` holds the blank lines and comments that
stand directly above it, `tdl` its definition, and `after` the rest of its last line and any
passage up to the blank line above the next entry.
"""

import re
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from lexicon.formats.letters import tidy
from lexicon.formats.limits import (
    MAX_IDENTIFIER_LENGTH,
    MAX_LINE_LENGTH,
    MAX_TDL_BYTES,
    MAX_WORD_LENGTH,
    word_fault,
)
from lexicon.formats.problems import Problems, quoted
from lexicon.formats.source import Source
from lexicon.formats.tdl_syntax import Fault, Statement, parse
from lexicon.formats.tdl_text import compose, fold

CODING_LINE = "; -*- coding: utf-8 -*-\n"
END = "end"
_LINES_A_BLOCK = 10_000
_LEADING_MARK = re.compile("(?m)^\ufeff+(.?)")
# One line of a gap, or several where a block comment spans them.
_GAP_LINE = re.compile(r"(?:[^\n;#]++|;[^\n]*+|#\|(?s:.*?)\|#|#)*+(?:\n|\Z)")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
# Strings under these features of MRS name a meaning, not a spelling.
_SEMANTIC = ("PRED", "CARG")


@dataclass(slots=True)
class TdlEntry:
    identifier: str
    types: list[str]
    value_types: list[str]
    stem: str
    # The path of the list of strings that spells it, such as ORTH.
    stem_feature: str
    predicate: str
    tdl: str
    line: int
    before: str = "\n"
    after: str = "\n"

    @property
    def lemma(self) -> str:
        """An entry with no spelling, such as a generic one, goes by its identifier."""
        return tidy(self.stem).strip() or tidy(self.identifier)[:MAX_WORD_LENGTH] or self.types[0]


class Written(NamedTuple):
    """A statement with its line, the blank space and comments before it, and its own text."""

    line: int
    gap: str
    text: str
    statement: Statement


Directive = tuple[int, str]


def statements(blocks: Iterable[str], name: str, problems: Problems) -> Iterator[Written]:
    """Each well-formed statement in blocks of whole lines, then one of the kind `END` for the last gap."""
    text, line, left_over = "", 1, 0
    for block in chain(blocks, [None]):
        text += block or ""
        if block is not None and len(text) < 2 * left_over:
            continue
        done = counted = 0
        for item in parse(text):
            if isinstance(item, Fault) and block is not None:
                # The statement may go on in the next block.
                break
            position = item.position if isinstance(item, Fault) else item.start
            line += text.count("\n", counted, position) - text.count("\n", position, counted)
            counted = position
            if isinstance(item, Fault):
                problems.add(name, line, item.message)
            else:
                yield Written(line, text[done : item.start], text[item.start : item.end], item)
                done = item.end
        line += text.count("\n", counted, done)
        text = text[done:]
        left_over = len(text)
    yield Written(line, text, "", Statement(END, 0))


def read_blocks(source: Source) -> Iterator[str]:
    """A byte-order mark that begins a line is dropped, unless a string has it before the same letter."""

    @cache
    def quoted_starts() -> set[str]:
        lines = copy(source).lines(compose)
        return {start for _, line in lines for start in re.findall('"(\ufeff.)', line)}

    source.require_size(MAX_TDL_BYTES)
    lines = source.lines(compose)
    while block := "".join(f"{line}\n" for _, line in islice(lines, _LINES_A_BLOCK)):
        if "\ufeff" in block:
            block = _LEADING_MARK.sub(lambda mark: mark[0] if mark[0] in quoted_starts() else mark[1], block)
        yield block


def read_entries(
    blocks: Iterable[str], name: str, problems: Problems, directives: list[Directive]
) -> Iterator[TdlEntry]:
    """A directive such as `:begin` is added to `directives` and made a comment, as the LKB cannot read it."""
    lines: dict[str, int] = {}
    # Types and rules among the entries are kept as text, and are no words.
    gap, previous, in_comment, is_lexical = "", None, False, True
    for number, (line, before, written, statement) in enumerate(statements(blocks, name, problems)):
        if in_comment and not before.startswith("\n"):
            gap += "\n"
        gap += before if number else before.removeprefix(CODING_LINE)
        in_comment = False
        if statement.kind in (":begin", ":end"):
            is_lexical = statement.kind == ":end" or not re.search(r":type|:status\s+\S*rule", written)
        if statement.kind in (":=", ":<") and is_lexical and not statement.affixed:
            entry = _entry(statement, written, line)
            if fault := _fault(entry, lines.get(key := fold(entry.identifier))):
                problems.add(name, line, fault)
            lines.setdefault(key, line)
            _share_gap(gap, previous, entry)
            if previous:
                yield previous
            gap, previous = "", entry
        elif statement.kind in (":=", ":<", ":+", "%", END):
            gap += written
        else:
            directives.append((line, " ".join(written.split())))
            gap += f"; {directives[-1][1]}"
            in_comment = True
    if previous:
        previous.after = gap.removesuffix("\n") + "\n"
        yield previous


def read_entry(text: str) -> TdlEntry:
    """The one entry that a person typed. `before` and `after` hold any comments around it."""
    problems = Problems()
    lines = compose(text).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_LENGTH or _UNSTORABLE.search(line):
            problems.add("TDL", number, "the line is too long, or holds a character that is not text.")
    directives: list[Directive] = []
    entries = list(read_entries(["\n".join(lines).rstrip() + "\n"], "TDL", problems, directives))
    problems.check()
    if len(entries) != 1 or directives:
        problems.add(
            "TDL", None, 'write exactly one entry, such as: dog_n1 := n_-_c_le & [ ORTH < "dog" > ].'
        )
        problems.check()
    return entries[0]


def with_type(definition: str, lexical_type: str) -> str:
    """The definition with another first parent, and all else as it was written."""
    statement = next(statements([definition], "TDL", Problems())).statement
    start = statement.first_parent_start
    return definition[:start] + lexical_type + definition[start + len(statement.parents[0]) :]


def write_lexicon(entries: Iterable[tuple[str, str, str]]) -> Iterator[str]:
    """Each entry is its `before`, `tdl` and `after`."""
    yield CODING_LINE
    yield from map("".join, entries)


def is_spelling(path: str) -> bool:
    return path.partition(".")[0] in ("ORTH", "STEM") or path.endswith((".ORTH", ".STEM"))


def _entry(statement: Statement, written: str, line: int) -> TdlEntry:
    strings = statement.strings
    spellings = [(path, " ".join(words)) for path, words in statement.words.items()]
    spellings += [(path, value) for path, value in strings.items() if not path.endswith(_SEMANTIC)]
    spelt = [pair for pair in spellings if pair[1].strip()]
    path, stem = next((pair for pair in spelt if is_spelling(pair[0])), spelt[0] if spelt else ("", ""))
    return TdlEntry(
        identifier=statement.identifier,
        types=statement.parents,
        value_types=statement.value_types,
        stem=" ".join(stem.split()),
        stem_feature=path if path in statement.words else "",
        predicate=next((value for path, value in strings.items() if path.endswith("PRED")), ""),
        tdl=written,
        line=line,
    )


def _fault(entry: TdlEntry, earlier_line: int | None) -> str | None:
    if earlier_line:
        return (
            f"{quoted(entry.identifier)} is already defined on line {earlier_line} "
            "(letter case does not tell identifiers apart). Rename or remove one of them."
        )
    for name in (entry.identifier, entry.types[0]):
        if len(name) > MAX_IDENTIFIER_LENGTH:
            return f"the name {quoted(name)} is longer than {MAX_IDENTIFIER_LENGTH} characters."
    return word_fault("stem", entry.lemma)


def _share_gap(gap: str, previous: TdlEntry | None, entry: TdlEntry) -> None:
    if previous is None:
        entry.before = gap if gap.startswith("\n") else "\n" + gap
    elif gap != "\n\n":
        first, *lines = _GAP_LINE.findall(gap)
        cut = max(
            (index for index, line in enumerate(lines) if line.isspace() and line[-1] == "\n"), default=0
        )
        while cut and lines[cut - 1].isspace():
            cut -= 1
        previous.after = (first + "".join(lines[:cut])).removesuffix("\n") + "\n"
        entry.before = "".join(lines[cut:])
