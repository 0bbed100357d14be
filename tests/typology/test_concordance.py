from django.template.loader import render_to_string

from lexicon.transfer.importing import import_files
from lexicon.undo import undo
from tests.typology.texts import classify, conllu
from typology.concordance import Piece, concordance, evidence_lines
from typology.review import pending_types


def test_a_line_marks_the_words_that_each_cue_covers(sampled):
    [line] = concordance(sampled, "autora")
    assert (line.corpus, line.text) == ("corpus.conllu", "La autora de la novela habló ayer. ")
    assert (line.keyword, line.cues) == ("autora", ["de with determiner"])
    assert [piece for piece in line.after if piece.cues] == [Piece("de la ", ("de with determiner",))]


def test_any_part_of_speech_has_a_concordance_in_pages(sampled):
    keywords = [line.keyword for line in concordance(sampled, "beber", "V")]
    assert keywords[:3] == ["beben", "bebe", "bebió"]
    assert [line.keyword for line in concordance(sampled, "beber", "V", limit=2, offset=1)] == keywords[1:3]
    assert concordance(sampled, "beber", "N") == []


def test_evidence_shows_every_cue_that_fired_however_late_in_the_corpus(profiled, source):
    import_files(profiled, None, [source(conllu(*["en el arroz de el mar"] * 3000, "mucho arroz"))])
    classify(profiled)
    lines = evidence_lines(pending_types(profiled).get(lemma="arroz"), 3)
    assert len(lines) == 3
    assert {cue for line in lines for cue in line.cues} == {"mass quantifier", "de with determiner"}


def test_evidence_from_a_corpus_that_is_gone_is_left_out(classified):
    suggestion = pending_types(classified).get(lemma="agua")
    undo(classified.corpora.get().created_in, None)
    assert evidence_lines(suggestion) == []


def test_corpus_text_stays_text(profiled, source):
    import_files(profiled, None, [source(conllu("<i>/<i>/NUM <b>x+s <u>/u/X"))])
    html = render_to_string("typology/concordance.html", {"lines": concordance(profiled, "<b>x")})
    assert "&lt;i&gt;</mark> <b>&lt;b&gt;xs</b> &lt;u&gt;" in html
