"""Importing a corpus. It is read and indexed first, so the database is locked only to store the result."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from sys import intern

from lexicon.bulk import CHUNK, chunks, insert_rows, rows_at_once
from lexicon.changes import create_rows, rely_on, save_row
from lexicon.formats.source import Source
from lexicon.formats.spool import Spool
from lexicon.models import WordCount
from lexicon.parts_of_speech import FROM_UD
from lexicon.progress import Progress
from lexicon.transfer.runs import ImportRun, Reading
from typology.formats import conllu, text
from typology.models import Corpus, Occurrences, StoredPassage
from typology.passages import STORED, Passage, passages
from typology.words import NOUN, Sentence, headword

# The index is made for so many passages at a time. Those who read it add up a word's rows.
PASSAGES_INDEXED_AT_ONCE = 100


class Indexed:
    """A corpus that is ready to store. Its passages and their index wait on disk."""

    def __init__(self, source: Source, sentences: Iterable[Sentence], progress: Progress) -> None:
        self.sentences = self.words = self.nouns = 0
        self.passages = Spool[bytes](at_once=1)
        # The lemma in lower case, the UPOS tag, their count, and the numbers of their passages.
        self.occurrences = Spool[tuple[str, str, int, str]]()
        # The lemma, the part of speech, the form, the features, and their count.
        self.word_counts = Spool[tuple[str, str, str, str, int]]()
        # The same as the tagger spelt them, for the latest passages.
        self._analyses: dict[tuple[str, ...], int] = defaultdict(int)
        self._places: dict[tuple[str, ...], list[int]] = defaultdict(list)
        self._digest = hashlib.sha256()
        for passage in passages(sentences):
            self._add(passage)
            if len(self.passages) % PASSAGES_INDEXED_AT_ONCE == 0:
                self._index()
            progress(f"Reading {source.name}", source.share_read)
        self._index()

    def _add(self, passage: Passage) -> None:
        self.sentences += len(passage.labels)
        self.words += int(passage.is_word.sum())
        for name in ("lemma", "upos", "form", "feats", "deprel"):
            column = passage.columns[name]
            self._digest.update("\n".join(column.values).encode() + column.codes.astype(STORED).tobytes())
        for analysis, count in passage.count("lemma", "upos", "form", "feats"):
            # A new analysis is kept for long, so it shares its strings with the others.
            self._analyses[analysis if analysis in self._analyses else tuple(map(intern, analysis))] += count
        number = len(self.passages)
        for word, _ in passage.count("lemma", "upos"):
            self._places[word].append(number)
        self.passages.append(passage.to_bytes())

    def _index(self) -> None:
        places: dict[tuple[str, str], list[int]] = defaultdict(list)
        counts, word_counts = Counter[tuple[str, str]](), Counter[tuple[str, str, str, str]]()
        while self._places:
            (lemma, upos), numbers = self._places.popitem()
            places[intern(headword(lemma).lower()), intern(upos)] += numbers
        while self._analyses:
            (lemma, upos, form, feats), count = self._analyses.popitem()
            if (lemma := intern(headword(lemma))) and (form := intern(headword(form).lower())):
                counts[intern(lemma.lower()), upos] += count
                self.nouns += count * (upos == NOUN)
                if upos in FROM_UD:
                    word_counts[lemma, FROM_UD[upos], form, feats.strip("_")] += count
        self.occurrences.extend((*word, counts[word], json.dumps(places[word])) for word in sorted(counts))
        self.word_counts.extend((*analysis, word_counts[analysis]) for analysis in sorted(word_counts))

    @property
    def digest(self) -> str:
        return self._digest.hexdigest()


def prepare_conllu(source: Source, reading: Reading) -> Indexed:
    return Indexed(source, conllu.read(source), reading.progress)


def prepare_text(source: Source, reading: Reading) -> Indexed:
    return Indexed(source, text.read(source, reading.options.pipeline), reading.progress)


def store_corpus(run: ImportRun, source: Source) -> None:
    indexed: Indexed = run.prepared
    corpora = run.language.corpora
    if same := corpora.filter(digest=indexed.digest).first():
        rely_on(run.change, [same.created_in_id])
        run.note(f"these sentences were imported before, as {same}.")
        return
    if corpora.filter(name=source.name).exclude(created_in=run.change).exists():
        run.note("a different corpus has this name, and both now count. To replace it, undo its import.")
    corpus = Corpus(language=run.language, name=source.name, digest=indexed.digest)
    corpus.sentences, corpus.words, corpus.nouns = indexed.sentences, indexed.words, indexed.nouns
    save_row(run.change, corpus)
    for chunk in chunks(enumerate(indexed.passages), rows_at_once(StoredPassage)):
        insert_rows(StoredPassage, ["number", "content"], chunk, corpus=corpus.pk)
    insert_rows(Occurrences, ["lemma", "upos", "count", "passages"], indexed.occurrences, corpus=corpus.pk)
    fields = ["lemma", "pos", "form", "features", "count"]
    for number, counts in enumerate(chunks(indexed.word_counts)):
        run.advance(number * CHUNK / len(indexed.word_counts))
        create_rows(run.change, WordCount, fields, counts, language=run.language.pk)
    run.note(f"{corpus.sentences:,} sentences, {corpus.words:,} words, {corpus.nouns:,} of them nouns.")
    if not corpus.nouns:
        run.note(
            "nouns are found by their lemma (column 3) and the tag NOUN (column 4), and no word has both."
        )
