"""The syntax of TDL: statements, and where each stands in the text.

PyDelphin's parser keeps neither positions nor the comments inside a definition, and stops at the
first fault. This one keeps positions, so that the text itself can be stored, and reads on.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NoReturn

from lexicon.formats.limits import MAX_TDL_NESTING
from lexicon.formats.problems import quoted
from lexicon.formats.tdl_text import IDENTIFIER, unescape

_GAP = r"(?:\s++|;[^\n]*+|\#\|(?s:.*?)\|\#)*+"
_TOKEN = re.compile(
    rf'''{_GAP}(?:
      (?P<name>{IDENTIFIER})
    | (?P<docstring>"""(?:[^"\\]++|\\(?s:.)|"(?!""))*+""")
    | (?P<unclosed>"""|\#\|)
    | (?P<string>"(?:[^"\\\n]++|\\.)*+")
    | (?P<mark>:[=<+]|\.\.\.|<!|!>|[.&,\[\]<>/])
    | (?P<symbol>'{IDENTIFIER})
    | (?P<tag>\#{IDENTIFIER})
    | (?P<regex>\^(?:[^$\\\n]++|\\.)*+\$)
    | (?P<keyword>:(?:begin|end|include|type|instance|status)\b)
    | (?P<affix>%(?:prefix|suffix)(?:{_GAP}\((?:[^)\\\n]++|\\.)*+\))*+)
    | (?P<letters>%\s*\(.*\))
    | (?P<end>\Z)
    | (?P<stray>(?s:.))
    )''',
    re.VERBOSE,
)
_NEXT_DEFINITION = re.compile(rf"^[ \t]*+(?>{IDENTIFIER})\s*+:[=<+]", re.MULTILINE)


@dataclass(slots=True)
class Statement:
    """`kind` is the operator of a definition (`:=`, `:<`, `:+`), a keyword such as `:include`, or `%`.

    `words` maps the path of each list of strings, and `strings` that of each lone string, to its value.
    """

    kind: str
    start: int
    end: int = 0
    identifier: str = ""
    # It has a %suffix or a %prefix, as only a spelling rule does.
    affixed: bool = False
    parents: list[str] = field(default_factory=list)
    first_parent_start: int = 0
    value_types: list[str] = field(default_factory=list)
    words: dict[str, list[str]] = field(default_factory=dict)
    strings: dict[str, str] = field(default_factory=dict)


@dataclass
class Fault(Exception):
    position: int
    message: str


def parse(text: str) -> Iterator[Statement | Fault]:
    """Each statement in turn. After a fault, reading goes on at the next definition."""
    position = 0
    while True:
        parser = _Parser(text, position)
        try:
            yield from parser.statements()
            return
        except Fault as fault:
            yield fault
        following = _NEXT_DEFINITION.search(text, parser.resume_from)
        if following is None or parser.kind == "unclosed":
            return
        position = following.start()


class _Parser:
    def __init__(self, text: str, position: int) -> None:
        self.tokens = _TOKEN.finditer(text, position)
        self.text = text
        self.statement = Statement("", position)
        self.advance()

    @property
    def resume_from(self) -> int:
        """The line of the faulty token may begin the next definition, as it does after a missing dot."""
        line_start = self.text.rfind("\n", 0, self.start) + 1
        return (
            line_start if line_start > self.statement.start else self.statement.start + len(self.first_line)
        )

    @property
    def first_line(self) -> str:
        return self.text[self.statement.start : self.text.find("\n", self.statement.start) + 1 or None]

    @property
    def start(self) -> int:
        return self.match.end() - len(self.token)

    def advance(self) -> None:
        self.match = match = next(self.tokens)
        self.kind = kind = match.lastgroup or ""
        self.token = match[kind]

    def fail(self, expected: str) -> NoReturn:
        if self.kind == "unclosed":
            raise Fault(
                self.start, f"the {'comment' if self.token == '#|' else 'docstring'} is never closed."
            )
        if self.token == '"':
            raise Fault(self.start, "the string is not closed on its line.")
        found = "the end of the text" if self.kind == "end" else quoted(self.token)
        within = f" in {quoted(self.statement.identifier)}" if self.statement.identifier else ""
        raise Fault(min(self.start, len(self.text) - 1), f"expected {expected}{within}, but found {found}.")

    def expect(self, token: str, expected: str) -> None:
        if self.token != token:
            self.fail(expected)
        self.advance()

    def statements(self) -> Iterator[Statement]:
        while self.kind != "end":
            self.statement = statement = Statement("%", self.start)
            if self.kind == "keyword":
                self.directive()
            elif self.kind != "letters":
                self.definition()
            statement.end = self.match.end()
            yield statement
            self.advance()

    def directive(self) -> None:
        self.statement.kind = self.token
        while self.kind in ("keyword", "name", "string"):
            self.advance()
        if self.token != ".":
            self.fail("a final “.”")

    def definition(self) -> None:
        statement = self.statement
        if self.kind != "name":
            self.fail("an identifier")
        statement.identifier = self.token
        self.advance()
        if self.token not in (":=", ":<", ":+"):
            self.fail("“:=”")
        statement.kind = self.token
        self.advance()
        if self.kind == "affix":
            statement.affixed = True
            self.advance()
        documented = self.docstring()
        if not (statement.kind == ":+" and documented and self.token == "."):
            self.conjunction("", 0)
        self.docstring()
        if self.token != ".":
            self.fail("“&” or a final “.”")
        if not statement.parents and statement.kind != ":+":
            raise Fault(statement.start, f"{quoted(statement.identifier)} has no type.")

    def docstring(self) -> bool:
        if found := self.kind == "docstring":
            self.advance()
        return found

    def check_depth(self, depth: int) -> None:
        if depth > MAX_TDL_NESTING:
            name = quoted(self.statement.identifier)
            raise Fault(self.start, f"{name} is nested more than {MAX_TDL_NESTING} deep.")

    def conjunction(self, path: str, depth: int) -> str | None:
        """Read terms joined by `&`, and return the string among them if there is one."""
        self.check_depth(depth)
        string = None
        while True:
            if self.kind == "docstring":
                self.advance()
            kind, token = self.kind, self.token
            if kind == "name" and depth:
                self.statement.value_types.append(token)
            elif kind == "name":
                self.statement.first_parent_start = self.statement.first_parent_start or self.start
                self.statement.parents.append(token)
            elif kind == "string":
                string = unescape(token[1:-1])
            elif token == "[":
                self.features(path, depth + 1)
            elif token in ("<", "<!"):
                self.items(path, depth + 1, ">" if token == "<" else "!>")
            elif token == "/":
                self.advance()
                continue
            elif kind not in ("symbol", "tag", "regex"):
                self.fail("a type, a string, “[” or “<”")
            self.advance()
            if self.token not in ("&", "/"):
                return string
            self.advance()

    def features(self, outer: str, depth: int) -> None:
        self.advance()
        more = self.token != "]"
        while more:
            path, level = outer, depth
            while True:
                if self.kind != "name":
                    self.fail("a feature")
                path = f"{path}.{self.token}" if path else self.token
                self.advance()
                if self.token != ".":
                    break
                self.check_depth(level := level + 1)
                self.advance()
            string = self.conjunction(path, level)
            if string is not None:
                self.statement.strings[path.upper()] = string
            if more := self.token != "]":
                self.expect(",", "“,” or “]”")

    def items(self, path: str, depth: int, closer: str) -> None:
        self.advance()
        words = []
        more = self.token != closer
        while more:
            if self.token == "...":
                self.advance()
                break
            string = self.conjunction(f"{path}.FIRST", depth)
            if string is not None:
                words.append(string)
            if self.token == ".":
                self.advance()
                self.conjunction(f"{path}.REST", depth)
                break
            if more := self.token != closer:
                self.expect(",", f"“,” or “{closer}”")
        if self.token != closer:
            self.fail(f"“{closer}”")
        if words:
            self.statement.words[path.upper()] = words
