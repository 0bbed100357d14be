"""TDL lexicons, read so that writing them gives back the same text.

Every character of a file belongs to one entry: `before` holds the blank lines and comments that
stand directly above it, `tdl` its definition, and `after` the rest of its last line and any
passage up to the blank line above the next entry.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from lexicon.formats.limits import (
    MAX_IDENTIFIER_LENGTH,
    MAX_LINE_LENGTH,
    MAX_TDL_BYTES,
    MAX_WORD_LENGTH,
    word_fault,
)
from lexicon.formats.problems import Problems, quoted
from lexicon.formats.source import Source, tidy
from lexicon.formats.tdl_syntax import Fault, Statement, parse
from lexicon.formats.tdl_text import compose, fold

CODING_LINE = "; -*- coding: utf-8 -*-\n"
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
    # The path of its first list of strings, such as ORTH.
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


@dataclass
class TdlLexicon:
    entries: list[TdlEntry] = field(default_factory=list)
    directives: list[tuple[int, str]] = field(default_factory=list)


def statements(text: str, name: str, problems: Problems) -> Iterator[tuple[int, Statement]]:
    """Each well-formed statement, with its line."""
    line, counted = 1, 0
    for item in parse(text):
        position = item.position if isinstance(item, Fault) else item.start
        line += text.count("\n", counted, position) - text.count("\n", position, counted)
        counted = position
        if isinstance(item, Fault):
            problems.add(name, line, item.message)
        else:
            yield line, item


def read_text(source: Source) -> str:
    """A byte-order mark that begins a line is dropped, unless a string has it before the same letter."""
    source.require_size(MAX_TDL_BYTES)
    text = source.text(compose)
    if "\ufeff" not in text:
        return text
    quoted_starts = set(re.findall('"(\ufeff.)', text))
    return re.sub("(?m)^\ufeff+(.?)", lambda mark: mark[0] if mark[0] in quoted_starts else mark[1], text)


def read_lexicon(text: str, name: str, problems: Problems) -> TdlLexicon:
    """Directives such as `:begin` are listed and turned into comments, since the LKB cannot read them."""
    lexicon = TdlLexicon()
    lines: dict[str, int] = {}
    gap, position = "", len(CODING_LINE) if text.startswith(CODING_LINE) else 0
    for line, statement in statements(text, name, problems):
        written = text[statement.start : statement.end]
        gap += text[position : statement.start]
        position = statement.end
        if statement.kind in (":=", ":<"):
            entry = _entry(statement, written, line)
            if fault := _fault(entry, lines.get(fold(entry.identifier))):
                problems.add(name, line, fault)
            lines.setdefault(fold(entry.identifier), line)
            _share_gap(gap, lexicon.entries[-1] if lexicon.entries else None, entry)
            lexicon.entries.append(entry)
            gap = ""
        elif statement.kind in (":+", "%"):
            gap += written
        else:
            lexicon.directives.append((line, " ".join(written.split())))
            gap += f"; {lexicon.directives[-1][1]}" + ("" if text.startswith("\n", position) else "\n")
    if lexicon.entries:
        lexicon.entries[-1].after = (gap + text[position:]).rstrip() + "\n"
    return lexicon


def read_entry(text: str) -> TdlEntry:
    """The one entry that a person typed. `before` and `after` hold any comments around it."""
    problems = Problems()
    lines = compose(text).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_LENGTH or _UNSTORABLE.search(line):
            problems.add("TDL", number, "the line is too long, or holds a character that is not text.")
    lexicon = read_lexicon("\n".join(lines) + "\n", "TDL", problems)
    problems.check()
    if len(lexicon.entries) != 1 or lexicon.directives:
        problems.add(
            "TDL", None, 'write exactly one entry, such as: dog_n1 := n_-_c_le & [ ORTH < "dog" > ].'
        )
        problems.check()
    return lexicon.entries[0]


def with_type(definition: str, lexical_type: str) -> str:
    """The definition with another first parent, and all else as it was written."""
    _, statement = next(statements(definition, "TDL", Problems()))
    start = statement.first_parent_start
    return definition[:start] + lexical_type + definition[start + len(statement.parents[0]) :]


def write_lexicon(entries: Iterable[tuple[str, str, str]]) -> Iterator[str]:
    """Each entry is its `before`, `tdl` and `after`."""
    yield CODING_LINE
    yield from map("".join, entries)


def _entry(statement: Statement, written: str, line: int) -> TdlEntry:
    strings = statement.strings
    spellings = [" ".join(words) for words in statement.words.values()]
    spellings += [value for path, value in strings.items() if not path.endswith(_SEMANTIC)]
    return TdlEntry(
        identifier=statement.identifier,
        types=statement.parents,
        value_types=statement.value_types,
        stem=next((" ".join(spelling.split()) for spelling in spellings if spelling.strip()), ""),
        stem_feature=next(iter(statement.words), ""),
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
