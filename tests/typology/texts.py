"""Small corpora, written as `form/lemma/UPOS/feats`. Bare words are looked up in a few function words."""

from pathlib import Path

from lexicon.changes import record
from lexicon.entries import NewEntry, add_entries
from lexicon.formats.source import Source
from lexicon.lexemes import LexemeKey, lexeme_ids
from lexicon.models import Change, Origin
from lexicon.progress import silent
from lexicon.transfer.importing import import_files
from training.models import JobKind, JobState
from training.running import run_here
from typology.classifier.signatures import gather
from typology.formats import profile_file
from typology.passages import passages
from typology.words import Sentence, Word

SAMPLE = Path(__file__).parents[2] / "lexwright" / "sample"
COUNT, MASS, BOTH = "n_-_c_native_le", "n_-_m_native_le", "n_-_mc_native_le"
RELATIONAL, ACTION, BOUND = "n_pp_c_native_le", "n_pp-pp_de-de-mc_native_le", "n_pp-pp_de-mc_native_le"
TAGS = {
    "de": "ADP",
    "a": "ADP",
    "en": "ADP",
    "el": "DET",
    "un": "DET",
    "mucho": "DET",
    "tres": "NUM",
    "ve": "VERB",
}


def built_in(name):
    return profile_file.read(profile_file.locate(name))


def word(text):
    """`libro` is a singular noun, and `libro+s` its plural."""
    if "/" in text:
        form, lemma, upos, feats = (text + "/_").split("/")[:4]
    elif text in TAGS:
        form, lemma, upos, feats = text, text, TAGS[text], "_"
    else:
        form, lemma, upos = text.replace("+", ""), text.partition("+")[0], "NOUN"
        feats = "Number=Plur" if "+" in text else "Number=Sing"
    return Word(form, lemma, upos, "_", feats, "_", form + " ", 0)


def sentence(text):
    return Sentence(text, [word(token) for token in text.split()])


def signatures(profile, texts, also=()):
    return gather(enumerate(passages(map(sentence, texts)), 1), profile.cues, {}, also)


def conllu(*texts):
    return "".join(
        "".join(
            f"{number}\t{w.form}\t{w.lemma}\t{w.upos}\t_\t{w.feats}\t_\t_\t_\t_\n"
            for number, w in enumerate(sentence(text).words, 1)
        )
        + "\n"
        for text in texts
    )


def import_path(language, path, **options):
    return import_files(language, None, [Source(path)], **options)


def give_entries(language, types, origin=Origin.TYPED):
    with record(language, None, Change.Action.EDIT, "Gave entries") as change:
        ids = lexeme_ids(change, (LexemeKey(lemma, "N") for lemma in types))
        add_entries(change, (NewEntry(pk, key.lemma, types[key.lemma]) for key, pk in ids.items()), origin)
    return change


def classify(language, **arguments):
    job = run_here(language, JobKind.CLASSIFY, silent, **arguments)
    assert job.state == JobState.DONE, job.message
    return job
