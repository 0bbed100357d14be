"""Telling apart the rows of a paradigm sheet that share a lemma."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from lexicon.formats.headings import GLOSSES
from lexicon.formats.sheet import Sheet
from lexicon.lexemes import LexemeKey
from lexicon.transfer.runs import ImportRun
from paradigms.formats.dimensions import FORM


class Homographs:
    """Rows are one lexeme if they fill different cells or have the same gloss. Others are homographs."""

    def __init__(self, run: ImportRun, sheet: Sheet, cells: Sequence[str], dimensions: Sequence[str]) -> None:
        self._run, self._cells, self._dimensions = run, cells, dimensions
        self._glosses = [column for column in sheet.columns if column in GLOSSES]
        # Only the lemmas that come twice are remembered, so that memory stays flat.
        place, seen, self._repeated = sheet.columns.index("lemma"), set[int](), set[str]()
        # A sheet with a row for each form has one for each variant.
        for _, values in () if FORM in cells else sheet.rows:
            if place < len(values):
                if hash(values[place]) in seen:
                    self._repeated.add(values[place])
                seen.add(hash(values[place]))
        self._lexemes: dict[LexemeKey, list[dict[object, str]]] = defaultdict(list)

    def numbered(self, key: LexemeKey, record: Mapping[str, str]) -> LexemeKey:
        if record["homograph"] or record["id"] or record["lemma"] not in self._repeated:
            return key
        section = tuple(record[column] for column in self._dimensions)
        said: dict[object, str] = {(section, cell): record[cell] for cell in self._cells if record[cell]}
        if not any(section) and (gloss := " ".join(record[column] for column in self._glosses).strip()):
            said["gloss"] = gloss
        lexemes = self._lexemes[key]
        number = next((n for n, earlier in enumerate(lexemes) if _agree(earlier, said)), len(lexemes))
        if number == len(lexemes):
            lexemes.append({})
            if number:
                self._run.tally.add(
                    "Rows read as homographs, as they differ from another of their lemma", key.lemma
                )
        lexemes[number] |= said
        return key._replace(homograph=number + 1)


def _agree(earlier: Mapping[object, str], said: Mapping[object, str]) -> bool:
    if "gloss" in earlier and "gloss" in said:
        return earlier["gloss"] == said["gloss"]
    return all(earlier.get(place, value) == value for place, value in said.items())
