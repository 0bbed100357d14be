"""Read CoNLL-U, the format of Universal Dependencies.

    3-4  del  _   _    _  _  _  _     _  _
    3    de   de  ADP  _  _  5  case  _  _
    4    el   el  DET  _  _  5  det   _  _

A range such as `3-4` gives the text to show and is no word. An empty node such as `5.1` is skipped.
CoNLL-U Plus names other columns in a first line `# global.columns = ...`.
"""

import re
from collections.abc import Iterator
from itertools import chain

from lexicon.formats.problems import Problems, quoted
from lexicon.formats.source import Source
from typology.formats.relations import as_universal
from typology.words import MAX_SENTENCE_WORDS, Sentence, Word

SENTENCE_LABEL = re.compile(r"#\s*sent_id\s*=\s*(\S+)")
RANGE_OR_EMPTY_NODE = re.compile(r"[0-9]{1,9}(?:-([0-9]{1,9})|\.[0-9]+)")
NUMBERS = {str(number): number for number in range(MAX_SENTENCE_WORDS + 1)}
HEADS = NUMBERS | {"_": 0, "": 0}
COLUMNS = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"]
DECLARED_COLUMNS = re.compile(r"#\s*global\.columns\s*=(.*)")
LONGEST_TAG = 100

Row = tuple[int, list[str]]


def read(source: Source) -> Iterator[Sentence]:
    """The file's sentences. If any line is faulty, InputError follows the last of them."""
    problems = Problems()
    number = 0
    for number, (label, rows) in enumerate(_blocks(source, problems), 1):
        if words := _words(rows, source.name, problems):
            yield Sentence(label or f"sentence {number}", as_universal(words))
    problems.check()
    if not number:
        source.refuse(None, "the file holds no sentence.")


def _blocks(source: Source, problems: Problems) -> Iterator[tuple[str, list[Row]]]:
    label = ""
    rows: list[Row] = []
    columns = COLUMNS
    for number, line in chain(source.lines(), [(0, "")]):
        fields = line.split("\t")
        if len(fields) != len(columns) or not line[0].isdigit():
            line = line.strip()
            if not line or line[0] == "#":
                if rows and (not line or SENTENCE_LABEL.match(line)):
                    yield label, rows
                    label, rows = "", []
                if found := SENTENCE_LABEL.match(line):
                    label = found[1]
                elif found := DECLARED_COLUMNS.match(line):
                    columns = found[1].upper().split()
                    if not {"ID", "FORM"} <= set(columns):
                        source.refuse(number, "the columns must include ID and FORM.")
                continue
            fields = line.split("\t")
            if len(fields) != len(columns):
                problems.add(
                    source.name,
                    number,
                    f"expected {len(columns)} columns parted by tabs, found {len(fields)}.",
                )
                fields = []
        if fields and columns is not COLUMNS:
            fields = [fields[columns.index(name)] if name in columns else "_" for name in COLUMNS]
        # Files that were joined end to end have no blank line at the seam.
        if fields and rows and fields[0].partition("-")[0] == "1" and _holds_a_word(rows):
            yield label, rows
            label, rows = "", []
        rows.append((number, fields))
        if len(rows) > MAX_SENTENCE_WORDS:
            source.refuse(number, f"the sentence has more than {MAX_SENTENCE_WORDS:,} words.")


def _holds_a_word(rows: list[Row]) -> bool:
    return any(fields and fields[0] in NUMBERS for _, fields in reversed(rows))


def _words(rows: list[Row], file: str, problems: Problems) -> list[Word]:
    """A sentence's words, or none once its first fault is noted."""
    words: list[Word] = []
    range_text, range_end = "", 0
    furthest_head = furthest_line = 0
    for line, fields in rows:
        if not fields:
            return []
        identifier, form, lemma, upos, xpos, feats, head, deprel, _, misc = fields
        text = form if "SpaceAfter=No" in misc else form + " "
        expected = len(words) + 1
        if NUMBERS.get(identifier) != expected:
            if not (found := RANGE_OR_EMPTY_NODE.fullmatch(identifier)):
                problems.add(file, line, f"expected word number {expected}, found {quoted(identifier)}.")
                return []
            if found[1]:
                range_text, range_end = text, int(found[1])
            continue
        head_number = HEADS.get(head)
        if head_number is None or not form:
            problems.add(
                file, line, f"the head {quoted(head)} is not a word number." if form else "the form is empty."
            )
            return []
        if head_number > furthest_head:
            furthest_head, furthest_line = head_number, line
        if expected <= range_end:
            text, range_text = range_text, ""
        if len(upos) > LONGEST_TAG:
            problems.add(file, line, f"{quoted(upos)} is not a part-of-speech tag.")
            return []
        words.append(Word(form, lemma or "_", upos.upper(), xpos, feats or "_", deprel, text, head_number))
    if furthest_head > len(words):
        problems.add(
            file, furthest_line, f"the head is word {furthest_head}, but the sentence has {len(words)}."
        )
        return []
    return words
