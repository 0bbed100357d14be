"""Build a large made-up lexicon, to time pages and the API on.

    LEXWRIGHT_HOME=/tmp/large python benchmarks/large_lexicon.py [--lexemes 200000]

It goes where the settings point, as the language `es-large`. Each lexeme brings a gloss, ten forms and two
and a half pending suggestions. A tenth of them are in a corpus, on which the noun classifier is really run.
"""

# ruff: noqa: E402
import argparse
import os
import random
import tempfile
import time
from collections.abc import Iterator
from datetime import timedelta
from itertools import product
from pathlib import Path

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lexwright.settings")
django.setup()

from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone

from lexicon import batches
from lexicon.bulk import insert_rows
from lexicon.changes import create_rows, last_change, record
from lexicon.entries import NewEntry, add_entries
from lexicon.languages import language_or_new
from lexicon.lexemes import LexemeKey, lexeme_ids
from lexicon.models import Batch, Change, Comment, Decision, Language, Lexeme, Membership, Origin, Role
from lexicon.schema import ensure_current
from lexicon.text import fold_words
from paradigms.cells import Cells
from paradigms.filler.data import Paradigm
from paradigms.forms import store_forms
from paradigms.models import Cell, Doubt
from paradigms.settling import table_basis
from paradigms.suggesting import Ranked, Table, store_tables

CODE = "es-large"
USER = "benchmark"

SYLLABLES = ["".join(pair) for pair in product("bcdfglmnñprstv", "aeiouáó")]
PERSONS = {"1;SG": "", "2;SG": "s", "3;SG": "e", "1;PL": "mos", "2;PL": "is", "3;PL": "n"}
TENSES = {
    "IND;PRS": "a",
    "IND;PST;IPFV": "aba",
    "IND;PST;PFV": "aro",
    "IND;FUT": "ará",
    "SBJV;PRS": "e",
    "SBJV;PST": "ase",
    "SBJV;PST;LGSPEC1": "ara",
    "SBJV;FUT": "are",
    "COND": "aría",
    "IMP;POS": "ad",
    "IMP;NEG": "é",
}
ENDINGS = {
    "V": {
        f"V;{tense};{person}": TENSES[tense] + PERSONS[person] for tense, person in product(TENSES, PERSONS)
    }
    | {"V;NFIN": "ar", "V.CVB;PRS": "ando", "V.PTCP;PST;SG": "ado", "V.PTCP;PST;PL": "ados"},
    "ADJ": {"ADJ;MASC;SG": "o", "ADJ;FEM;SG": "a", "ADJ;MASC;PL": "os", "ADJ;FEM;PL": "as"},
    "N": {"N;SG": "o", "N;PL": "os"},
}
# Of every twenty lexemes. With these tables they have 250 cells.
PARTS_OF_SPEECH = ["V"] * 3 + ["ADJ"] * 3 + ["N"] * 14
NOUN_TYPES = ["n_-_c_native_le"] * 7 + ["n_-_m_native_le", "n_-_mc_native_le", "n_pp_c_native_le"]
# A determiner and the number of its noun.
PHRASES = [("el", "Sing"), ("un", "Sing"), ("mucho", "Sing"), ("los", "Plur"), ("unos", "Plur")]

Slot = tuple[int, int, str]


def invent_lexemes(count: int, chance: random.Random) -> list[LexemeKey]:
    stems: dict[str, None] = {}
    while len(stems) < count:
        stems["".join(chance.choices(SYLLABLES, k=chance.randint(2, 4))) + chance.choice("lnrst")] = None
    parts = (PARTS_OF_SPEECH[number % len(PARTS_OF_SPEECH)] for number in range(count))
    return [
        LexemeKey(stem + ("ar" if pos == "V" else "o"), pos) for stem, pos in zip(stems, parts, strict=True)
    ]


def tables(ids: dict[LexemeKey, int], cells: Cells, stored: bool) -> Iterator[list[Slot]]:
    """Of five lexemes, one has only its first form stored, one all but that, and three have every form."""
    endings = {
        pos: [(cells.get(pos, label).pk, ending) for label, ending in table.items()]
        for pos, table in ENDINGS.items()
    }
    for number, (key, pk) in enumerate(sorted(ids.items(), key=lambda pair: pair[1])):
        stem = key.lemma[: -2 if key.pos == "V" else -1]
        table = endings[key.pos]
        parts = {0: (table[:1], table[1:]), 1: (table[1:], table[:1])}
        known, missing = parts.get(number // len(PARTS_OF_SPEECH) % 5, (table, []))
        yield [(pk, cell, stem + ending) for cell, ending in (known if stored else missing)]


def new_batch(language: Language, kind: Batch.Kind) -> Batch:
    return Batch.objects.create(language=language, kind=kind, model="reader 1", as_of=last_change(language))


def suggested_tables(missing: Iterator[list[Slot]], chance: random.Random) -> Iterator[Table]:
    cells, like = Cell.objects.in_bulk(), (("contar", "cuenta"), ("volar", "vuela"))
    for slots in filter(None, missing):
        candidates = {}
        for _, cell, text in slots:
            sure = round(1 - 0.7 * chance.random() ** 30, 6)
            rival = Ranked(text + "s", (1 - sure) / 2, 0, like[:1])
            candidates[cells[cell]] = [Ranked(text, sure, 0, like), rival]
        telling = min(candidates, key=lambda cell: candidates[cell][0].confidence).features
        paradigm = Paradigm("", "", {}, key=slots[0][0])
        lexeme = Lexeme.objects.get(pk=paradigm.key)
        made_from = table_basis(lexeme.lemma, lexeme.pos, None, lexeme.forms.values_list("cell", "text"))
        yield Table(paradigm, candidates, telling, int(chance.paretovariate(1)) - 1, made_from)


def write_corpus(path: Path, nouns: list[str], chance: random.Random) -> None:
    with path.open("w", encoding="utf-8") as corpus:
        for lemma in nouns:
            for determiner, number in chance.choices(PHRASES, k=min(2000, int(chance.paretovariate(1.1)))):
                words = [
                    ("Vimos", "ver", "VERB", "_"),
                    (determiner, determiner, "DET", f"Number={number}"),
                    (lemma + "s" * (number == "Plur"), lemma, "NOUN", f"Number={number}"),
                    ("ayer", "ayer", "ADV", "_"),
                ]
                for index, (form, base, tag, features) in enumerate(words, 1):
                    print(index, form, base, tag, "_", features, "_", "_", "_", "_", sep="\t", file=corpus)
                print(file=corpus)


def add_history(batch: Batch, user: User, slots: list[Slot], chance: random.Random) -> None:
    """A year of single decisions."""
    language, before, now = batch.language, last_change(batch.language), timezone.now()
    moments = (now - timedelta(days=365) * (1 - number / len(slots)) for number in range(len(slots)))
    rows = (
        (lexeme, f"Accepted {text}", connection.ops.adapt_datetimefield_value(moment))
        for (lexeme, _, text), moment in zip(slots, moments, strict=True)
    )
    insert_rows(
        Change,
        ["lexeme_id", "summary", "at"],
        rows,
        language=language.pk,
        user=user.pk,
        action="review",
        settings="{}",
    )
    changes = language.changes.filter(pk__gt=before).order_by("pk").values_list("pk", flat=True)
    keys = dict(language.cells.values_list("pk", "key"))
    decisions = (
        (change, change, lexeme, keys[cell], text, "accepted" if chance.random() < 0.93 else "corrected")
        for change, (lexeme, cell, text) in zip(changes, slots, strict=True)
    )
    fields = ["created_in", "changed_in", "lexeme", "subject", "proposed", "verdict"]
    insert_rows(Decision, fields, decisions, batch=batch.pk, confidence=0.95, correction="")


def build(size: int) -> Iterator[str]:
    """Yields the name of each stage as it ends."""
    chance = random.Random(0)
    language = language_or_new(CODE)
    if language.lexemes.exists():
        raise SystemExit(f"This database already has {CODE}. Point LEXWRIGHT_HOME at an empty folder.")
    user, _ = User.objects.get_or_create(username=USER)
    Membership.objects.create(user=user, language=language, role=Role.MANAGER)
    call_command("profile", "srg", language=CODE)
    keys = invent_lexemes(size, chance)
    with record(language, user, Change.Action.IMPORT, "Imported made-up paradigms") as change:
        ids, cells = lexeme_ids(change, keys), Cells(change)
        store_forms(change, (slot for table in tables(ids, cells, True) for slot in table), Origin.IMPORTED)
        glosses = ((pk, f"a kind of {key.lemma[::-1]}") for key, pk in ids.items())
        rows = ((pk, gloss, fold_words(gloss)) for pk, gloss in glosses)
        create_rows(change, Comment, ["lexeme", "text", "folded"], rows, heading="gloss")
        # A part of speech with no suggestions is the hardest for a filter to find nothing of.
        cells.get("ADV", "ADV;CMPR")
    yield "lexemes and forms"

    nouns = [key for key in keys if key.pos == "N"]
    with record(language, user, Change.Action.IMPORT, "Imported made-up entries") as change:
        entries = (NewEntry(ids[key], key.lemma, chance.choice(NOUN_TYPES)) for key in nouns[::4])
        add_entries(change, entries, Origin.IMPORTED)
    with tempfile.TemporaryDirectory() as folder:
        write_corpus(Path(folder, "made-up.conllu"), [key.lemma for key in nouns[::7]], chance)
        call_command("import", Path(folder, "made-up.conllu"), language=CODE)
    call_command("classify", language=CODE)
    yield "entries, corpus and noun suggestions"

    forms, doubts = new_batch(language, Batch.Kind.FORMS), new_batch(language, Batch.Kind.DOUBTS)
    suggested, start = list(suggested_tables(tables(ids, cells, False), chance)), time.perf_counter()
    count = store_tables(forms, suggested)
    yield f"{count:,} suggested forms, written at {count / (time.perf_counter() - start):,.0f} a second"

    with transaction.atomic():
        firsts = [table[0] for table in tables(ids, cells, True)]
        bases = {pk: batches.basis(*name) for pk, *name in language.lexemes.values_list("pk", "lemma", "pos")}
        doubted = (
            (*slot, slot[2] + "s", chance.random(), chance.randrange(3), bases[slot[0]])
            for slot in firsts[::2]
        )
        fields = ["lexeme", "cell", "text", "expected", "score", "frequency", "basis"]
        insert_rows(Doubt, fields, doubted, batch=doubts.pk)
        batches.activate(forms)
        batches.activate(doubts)
        add_history(forms, user, firsts[::10], chance)
    yield "doubts and history"

    if connection.vendor == "postgresql":
        # The server does this itself within minutes. Timing should not depend on whether it has yet.
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
        yield "statistics"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--lexemes", type=int, default=200_000)
    size = parser.parse_args().lexemes
    ensure_current()
    start = time.perf_counter()
    for stage in build(size):
        print(f"{time.perf_counter() - start:6.0f} s  {stage}", flush=True)


if __name__ == "__main__":
    main()
