import pytest

from lexicon.formats.problems import InputError
from lexicon.models import Change, WordCount
from lexicon.transfer.importing import import_files
from lexicon.undo import undo
from tests.typology.texts import conllu, import_path
from typology.concordance import concordance, frequency
from typology.corpora import passage_keys, vocabulary
from typology.models import Occurrences, StoredPassage

TEXT = conllu("Libros/libro/NOUN/Number=Plur de el niño", "ve tres libro+s", "un libro")


def test_a_corpus_counts_its_forms_but_adds_nothing_to_the_lexicon(spanish, source):
    report = import_files(spanish, None, [source(TEXT)])
    assert report.notes == ["corpus.conllu: 3 sentences, 9 words, 4 of them nouns."]
    counts = WordCount.objects.filter(lemma="libro").values_list("pos", "form", "features", "count")
    assert set(counts) == {("N", "libros", "Number=Plur", 2), ("N", "libro", "Number=Sing", 1)}
    assert not spanish.lexemes.exists() and not spanish.forms.exists()


def test_the_same_sentences_are_not_counted_twice_however_they_are_saved(spanish, source):
    import_files(spanish, None, [source(TEXT), source(TEXT, "copy.conllu")])
    report = import_files(spanish, None, [source("# note\r\n" + TEXT.replace("\n", "\r\n"), "again.conllu")])
    assert report.change_id is None
    assert report.notes == ["again.conllu: these sentences were imported before, as corpus.conllu."]
    assert frequency(spanish, "libro") == 3


def test_a_fault_in_the_last_file_stores_none_of_them(spanish, source):
    with pytest.raises(InputError, match=r"bad\.conllu, line 13"):
        import_files(spanish, None, [source(TEXT), source(TEXT + "1\ta\tb\n", "bad.conllu")])
    assert not spanish.corpora.exists() and not StoredPassage.objects.exists()


def test_undoing_the_import_leaves_nothing(spanish, source):
    undo(Change.objects.get(pk=import_files(spanish, None, [source(TEXT)]).change_id), None)
    assert (WordCount.objects.count(), passage_keys(spanish), vocabulary(spanish)) == (0, [], {})


def test_a_corpus_without_nouns_says_where_they_are_looked_for(spanish, source):
    report = import_files(spanish, None, [source(conllu("libro/_/NOUN mar/mar/NN"))])
    assert "the tag NOUN (column 4)" in report.notes[-1]


def test_a_real_treebank_is_read_whole(spanish, shared_data):
    import_path(spanish, shared_data / "corpora" / "es-pud.conllu.gz")
    assert spanish.corpora.values_list("sentences", "words").get() == (1000, 23_283)
    assert len(concordance(spanish, "año", limit=1000)) == frequency(spanish, "año") > 50


def test_raw_text_is_tagged_by_the_named_pipeline(spanish, source, tmp_path):
    nlp = pytest.importorskip("spacy", reason="the text extra is not installed").blank("es")
    nlp.to_disk(tmp_path / "untrained")
    ruler = nlp.add_pipe("attribute_ruler")
    ruler.add([[{}]], {"POS": "X", "LEMMA": "x"})
    ruler.add([[{"LOWER": "libros"}]], {"POS": "NOUN", "LEMMA": "libro", "MORPH": "Number=Plur"})
    nlp.to_disk(tmp_path / "tagger")
    text = source("Veo tres\nlibros. Son libros.\n\nLibros", "story.txt")
    import_files(spanish, None, [text], "text", pipeline=str(tmp_path / "tagger"))
    assert [line.text.strip() for line in concordance(spanish, "libro")] == [
        "Veo tres libros.",
        "Son libros.",
        "Libros",
    ]
    refusals = {
        "": "“Tagger”: a spaCy pipeline",
        "absent": "cannot load",
        str(tmp_path / "untrained"): "no lemmas",
    }
    for pipeline, message in refusals.items():
        with pytest.raises(InputError, match=message):
            import_files(spanish, None, [text], "text", pipeline=pipeline)


def test_a_corpus_that_is_indexed_in_stretches_gives_each_occurrence_once(spanish, source, monkeypatch):
    monkeypatch.setattr("typology.passages.PASSAGE_SIZE", 2)
    monkeypatch.setattr("typology.transfer.corpora.PASSAGES_INDEXED_AT_ONCE", 2)
    report = import_files(spanish, None, [source(TEXT)])
    assert Occurrences.objects.filter(lemma="libro").count() == 2
    assert report.notes == ["corpus.conllu: 3 sentences, 9 words, 4 of them nouns."]
    assert [line.keyword for line in concordance(spanish, "libro")] == ["Libros", "libros", "libro"]
    assert frequency(spanish, "libro") == vocabulary(spanish)["NOUN"]["libro"] == 3
