"""Importing a corpus. It is read and indexed first, so the database is locked only to store the result."""

import hashlib
import json
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from sys import intern

from lexicon.bulk import chunks, insert_rows, rows_at_once
from lexicon.changes import create_rows, save_row
from lexicon.formats.source import Source
from lexicon.models import WordCount
from lexicon.parts_of_speech import FROM_UD
from lexicon.progress import Progress
from lexicon.transfer.importing import ImportRun
from typology.formats import conllu, text
from typology.models import Corpus, Occurrences, StoredPassage
from typology.passages import STORED, Passage, passages
from typology.words import NOUN, Sentence, headword


class Indexed:
    """A corpus that is ready to store. Its passages wait on disk, so memory follows the vocabulary."""

    def __init__(self, source: Source, sentences: Iterable[Sentence], progress: Progress) -> None:
        self.sentences = self.words = 0
        # By lemma in lower case and UPOS tag.
        self.counts: dict[tuple[str, str], int] = defaultdict(int)
        self.places: dict[tuple[str, str], list[int]] = defaultdict(list)
        # By lemma, part of speech, form and features.
        self.word_counts: dict[tuple[str, str, str, str], int] = defaultdict(int)
        # The same as the tagger spelt them.
        self._analyses: dict[tuple[str, ...], int] = defaultdict(int)
        self._places: dict[tuple[str, ...], list[int]] = defaultdict(list)
        self._digest = hashlib.sha256()
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115
        self._sizes: list[int] = []
        for number, passage in enumerate(passages(sentences)):
            self._add(number, passage)
            progress(f"Reading {source.name}", min(source.characters_read / (source.size or 1), 1))
        self._respell()

    def _add(self, number: int, passage: Passage) -> None:
        self.sentences += len(passage.labels)
        self.words += int(passage.is_word.sum())
        for name in ("lemma", "upos", "form", "feats", "deprel"):
            column = passage.columns[name]
            self._digest.update("\n".join(column.values).encode() + column.codes.astype(STORED).tobytes())
        for analysis, count in passage.count("lemma", "upos", "form", "feats"):
            # A new analysis is kept to the end, so it shares its strings with the others.
            self._analyses[analysis if analysis in self._analyses else tuple(map(intern, analysis))] += count
        for word, _ in passage.count("lemma", "upos"):
            self._places[word].append(number)
        self._sizes.append(self._spool.write(passage.to_bytes()))

    def _respell(self) -> None:
        while self._places:
            (lemma, upos), numbers = self._places.popitem()
            self.places[intern(headword(lemma).lower()), intern(upos)] += numbers
        self._places.clear()
        while self._analyses:
            (lemma, upos, form, feats), count = self._analyses.popitem()
            if (lemma := intern(headword(lemma))) and (form := intern(headword(form).lower())):
                self.counts[intern(lemma.lower()), upos] += count
                if upos in FROM_UD:
                    self.word_counts[lemma, FROM_UD[upos], form, feats.strip("_")] += count
        self._analyses.clear()

    @property
    def digest(self) -> str:
        return self._digest.hexdigest()

    def passages(self) -> Iterator[tuple[int, bytes]]:
        with self._spool as spool:
            spool.seek(0)
            yield from enumerate(map(spool.read, self._sizes))


def prepare_conllu(source: Source, progress: Progress, pipeline: str) -> Indexed:
    return Indexed(source, conllu.read(source), progress)


def prepare_text(source: Source, progress: Progress, pipeline: str) -> Indexed:
    return Indexed(source, text.read(source, pipeline), progress)


def store_corpus(run: ImportRun, source: Source) -> None:
    indexed: Indexed = run.prepared
    corpora = run.language.corpora
    if same := corpora.filter(digest=indexed.digest).first():
        run.note(f"these sentences were imported before, as {same}.")
        return
    if corpora.filter(name=source.name).exclude(created_in=run.change).exists():
        run.note("a different corpus has this name, and both now count. To replace it, undo its import.")
    nouns = sum(count for (_, upos), count in indexed.counts.items() if upos == NOUN)
    corpus = Corpus(language=run.language, name=source.name, digest=indexed.digest)
    corpus.sentences, corpus.words, corpus.nouns = indexed.sentences, indexed.words, nouns
    save_row(run.change, corpus)
    for chunk in chunks(indexed.passages(), rows_at_once(StoredPassage)):
        insert_rows(StoredPassage, ["number", "content"], chunk, corpus=corpus.pk)
    places = (
        (*word, indexed.counts[word], json.dumps(indexed.places[word])) for word in sorted(indexed.counts)
    )
    insert_rows(Occurrences, ["lemma", "upos", "count", "passages"], places, corpus=corpus.pk)
    forms = ((*analysis, indexed.word_counts[analysis]) for analysis in sorted(indexed.word_counts))
    create_rows(
        run.change, WordCount, ["lemma", "pos", "form", "features", "count"], forms, language=run.language.pk
    )
    run.note(f"{corpus.sentences:,} sentences, {corpus.words:,} words, {nouns:,} of them nouns.")
    if not nouns:
        run.note(
            "nouns are found by their lemma (column 3) and the tag NOUN (column 4), and no word has both."
        )
