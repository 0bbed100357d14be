"""Read raw text, tagged on the way by a spaCy pipeline that the user names."""

from collections.abc import Iterator
from importlib.metadata import entry_points
from typing import Any

from lexicon.formats.problems import quoted
from lexicon.formats.source import Source
from typology.formats.relations import as_universal
from typology.words import MAX_SENTENCE_WORDS, Sentence, Word

# Text without blank lines is cut at the first line end past this many characters.
PARAGRAPH_SIZE = 10_000
PARAGRAPHS_AT_ONCE = 16
SPLITTERS = {"parser", "senter", "sentencizer"}


def installed_pipelines() -> list[str]:
    return sorted(entry_points(group="spacy_models").names)


def read(source: Source, pipeline: str) -> Iterator[Sentence]:
    """`pipeline` is the name of an installed package, or a folder."""
    number = 0
    for paragraph in _load(source, pipeline).pipe(_paragraphs(source), batch_size=PARAGRAPHS_AT_ONCE):
        if not (paragraph.has_annotation("POS") and paragraph.has_annotation("LEMMA")):
            source.refuse(None, f"the pipeline {quoted(pipeline)} gives no lemmas or no parts of speech.")
        for sentence in paragraph.sents:
            for start in range(0, len(sentence), MAX_SENTENCE_WORDS):
                span = sentence[start : start + MAX_SENTENCE_WORDS]
                number += 1
                yield Sentence(f"sentence {number}", as_universal([_word(token, span) for token in span]))
    if not number:
        source.refuse(None, "the file holds no text.")


def _load(source: Source, pipeline: str) -> Any:
    try:
        import spacy
    except ImportError:
        source.refuse(None, "raw text needs spaCy. Install it with: pip install spacy")
    installed = f"Installed: {', '.join(installed_pipelines()) or 'none'}."
    if not pipeline:
        source.refuse(
            None, f"give the option “Tagger”: a spaCy pipeline, such as es_core_news_sm. {installed}"
        )
    try:
        nlp = spacy.load(pipeline, exclude=["ner"])
    except (OSError, ImportError, ValueError, AttributeError, TypeError):
        source.refuse(None, f"spaCy cannot load the pipeline {quoted(pipeline)}. {installed}")
    if SPLITTERS.isdisjoint(nlp.pipe_names):
        nlp.add_pipe("sentencizer")
    return nlp


def _paragraphs(source: Source) -> Iterator[str]:
    held = ""
    for _, line in source.lines():
        words = line.split()
        held = " ".join([held, *words]).lstrip()
        if held and (not words or len(held) > PARAGRAPH_SIZE):
            yield held
            held = ""
    if held:
        yield held


def _word(token: Any, sentence: Any) -> Word:
    attached = token.head.i != token.i and sentence.start <= token.head.i < sentence.end
    return Word(
        form=token.text,
        lemma=token.lemma_ or "_",
        upos=token.pos_ or "_",
        xpos=token.tag_ or "_",
        feats=str(token.morph) or "_",
        deprel=token.dep_.lower() or "_",
        surface=token.text_with_ws,
        head=token.head.i - sentence.start + 1 if attached else 0,
    )
