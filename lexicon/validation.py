"""Checking a lexicon against its grammar. Errors block a release; warnings do not."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from lexicon.bulk import counted
from lexicon.entry_conventions import Conventions
from lexicon.formats.grammar_types import TOP
from lexicon.formats.tdl import TdlEntry, read_entry
from lexicon.formats.tdl_text import fold
from lexicon.models import Language
from lexicon.progress import Progress, silent

Severity = Literal["error", "warning"]
ADVICE = (
    "If the grammar does have these types, import the files that define them. "
    "To release without the check, undo the import of its types, as under History in the admin."
)
_NAMED = 5


@dataclass(frozen=True)
class Finding:
    """One thing that is wrong, with the id and the identifier of every entry that has it."""

    severity: Severity
    message: str
    entries: list[tuple[int, str]]

    def __str__(self) -> str:
        names = ", ".join(identifier for _, identifier in self.entries[:_NAMED])
        more = f" and {len(self.entries) - _NAMED:,} more" if len(self.entries) > _NAMED else ""
        return f"{self.severity}: {self.message}" + (f": {names}{more}" if names else "")


def validate(language: Language, progress: Progress = silent) -> list[Finding]:
    """All findings, the errors first."""
    grammar, conventions = _Grammar(language), Conventions(language)
    found: defaultdict[tuple[Severity, str], list[tuple[int, str]]] = defaultdict(list)
    bodies: set[int] = set()
    entries = language.entries.order_by("position", "pk")
    rows = entries.values_list("pk", "tdl", "preposition", "lexeme__lemma", "lexeme__homograph")
    for pk, tdl, preposition, lemma, homograph in counted(rows, "Checking the entries", progress):
        entry = read_entry(tdl)
        faults = list(grammar.faults(entry, preposition))
        if "\ufeff" in tdl:
            faults.append(("warning", "The entry holds an invisible byte-order mark, U+FEFF"))
        if entry.lemma != lemma:
            faults.append(("warning", "The stem is not the lemma of the entry's lexeme"))
        if not preposition and conventions.takes_preposition(entry.types[0]):
            faults.append(
                ("warning", f"The type {entry.types[0]} takes a bound preposition, but none is named")
            )
        body = hash((homograph, *tdl.removeprefix(entry.identifier).split()))
        if body in bodies:
            faults.append(("warning", "An earlier entry is the same but for its identifier"))
        bodies.add(body)
        for fault in dict.fromkeys(faults):
            found[fault].append((pk, entry.identifier))
    if bodies and not grammar.types:
        found["warning", "Types were not checked. Import the grammar's type files to have that done"] = []
    return [Finding(severity, message, found[severity, message]) for severity, message in sorted(found)]


class _Grammar:
    def __init__(self, language: Language) -> None:
        self.types = set(language.grammar_types.values_list("name", flat=True))
        self.knows_values = language.grammar_types.filter(listed=False).exists()

    def faults(self, entry: TdlEntry, preposition: str) -> Iterator[tuple[Severity, str]]:
        """A list of names has lexical types and preposition relations, so other values may be absent."""
        relation = f"_{'+'.join(preposition.split())}_"
        values = [
            name for name in entry.value_types if self.knows_values or (preposition and relation in name)
        ]
        for name in map(fold, entry.types + values if self.types else ()):
            if name not in self.types and name != TOP:
                yield "error", f"The grammar has no type {name}"
