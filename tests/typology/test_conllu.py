import gzip
import unicodedata

import pytest

from lexicon.formats.problems import InputError
from tests.typology.texts import conllu
from typology.formats.conllu import read
from typology.passages import Passage
from typology.words import MAX_SENTENCE_WORDS

TEXT = """\
# sent_id = one
# text = Canción del mar.
1\tCanción\tcanción\tNOUN\tNC\tNumber=Sing\t0\troot\t_\t_
2-3\tdel\t_\t_\t_\t_\t_\t_\t_\t_
2\tde\tde\tADP\t_\t_\t4\tcase\t_\t_
3\tel\tel\tDET\t_\t_\t4\tdet\t_\t_
3.1\tes\tser\tAUX\t_\t_\t_\t_\t1:cop\t_
4\tmar\tmar\tNOUN\t_\t_\t1\tnmod\t_\tSpaceAfter=No
5\t.\t.\tPUNCT\t_\t_\t1\tpunct\t_\t_

# sent_id = two
1-2\tAl\t_\t_\t_\t_\t_\t_\t_\t_
1\tA\ta\tADP\t_\t_\t_\t_\t_\t_
2\tel\tel\tDET\t_\t_\t_\t_\t_\t_
3\t#\t#\tSYM\t_\t_\t_\t_\t_\t_

"""


def test_ranges_and_empty_nodes_are_not_words_but_give_the_text(source):
    first, second = read(source(TEXT))
    assert [word.form for word in first.words] == ["Canción", "de", "el", "mar", "."]
    assert [word.head for word in first.words] == [0, 4, 4, 1, 1]
    assert "".join(word.surface for word in first.words) == "Canción del mar. "
    assert (second.label, "".join(word.surface for word in second.words)) == ("two", "Al # ")


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n"),
        TEXT.rstrip(),
        "\ufeff" + TEXT.replace("# sent_id = two", "\ufeff# sent_id = two"),
        TEXT.replace("\n\n", "\n"),
        TEXT.replace("\n\n", "\n \t\n\n"),
        TEXT.replace("\n", "\t\n"),
        TEXT.replace("NOUN", "noun"),
        unicodedata.normalize("NFD", TEXT),
        TEXT.encode("utf-16"),
        gzip.compress(TEXT.encode()),
    ],
    ids=range(10),
)
def test_however_the_file_was_saved_every_sentence_is_read(source, saved):
    assert list(read(source(saved))) == list(read(source(TEXT, "clean.conllu")))


def test_files_joined_without_a_blank_line_keep_their_sentences_apart(source):
    joined = conllu("el mar", "un libro").replace("\n\n", "\n")
    assert [len(sentence.words) for sentence in read(source(joined))] == [2, 2]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\tDET\t_\t_\t4\tdet\t_\t_", "", "line 6: expected 10 columns parted by tabs, found 3"),
        ("4\tmar", "7\tmar", "line 8: expected word number 4, found “7”"),
        ("\t1\tnmod", "\t9\tnmod", "line 8: the head is word 9, but the sentence has 5"),
        ("\t1\tnmod", "\tx\tnmod", "line 8: the head “x” is not a word number"),
        ("4\tmar", "4\t", "line 8: the form is empty"),
        (TEXT, "# nothing\n", "the file holds no sentence"),
    ],
)
def test_a_fault_is_refused_once_with_its_line(source, old, new, message):
    with pytest.raises(InputError) as refusal:
        list(read(source(TEXT.replace(old, new))))
    [problem] = refusal.value.problems
    assert message in str(problem)


def test_an_endless_sentence_is_refused(source):
    with pytest.raises(InputError, match="more than 10,000 words"):
        list(read(source(conllu("mar " * (MAX_SENTENCE_WORDS + 1)))))


def test_a_stored_passage_gives_its_sentences_back(source):
    sentences = list(read(source(TEXT)))
    stored = Passage.from_bytes(Passage.of(sentences).to_bytes())
    assert [stored.sentence_at(4), stored.sentence_at(7)] == [(sentences[0], 3), (sentences[1], 0)]
