"""Small queues to review."""

from django.core.management import call_command

from lexicon import batches
from lexicon.batches import basis
from lexicon.changes import last_change, record
from lexicon.entries import add_entry
from lexicon.lexemes import add_lexeme
from lexicon.models import Batch, Change, WordCount
from paradigms.models import Doubt, FormSuggestion
from tests.core.builders import add_verbs, cell, suggest

FIRST, SECOND, THIRD = "V;PRS;1;SG", "V;PRS;2;SG", "V;PRS;3;SG"


def three_verbs(language):
    """contar, hablar and saltar, commonest first, each with one stored form and two suggested."""
    stems = {"contar": "cuent", "hablar": "habl", "saltar": "salt"}
    add_verbs(language, {lemma: {FIRST: f"{stem}o", SECOND: "", THIRD: ""} for lemma, stem in stems.items()})
    suggest(
        language,
        [
            *[("contar", SECOND, "contas", 0.6), ("contar", THIRD, "cuenta", 0.995)],
            *[("hablar", SECOND, "hablas", 0.999), ("hablar", THIRD, "habla", 0.999)],
            *[("saltar", SECOND, "saltas", 0.8), ("saltar", THIRD, "salta", 0.95)],
        ],
    )
    for lemma, frequency, lowest in (("contar", 30, 0.6), ("hablar", 20, 0.999), ("saltar", 10, 0.8)):
        FormSuggestion.objects.filter(lexeme__lemma=lemma).update(
            frequency=frequency, table_confidence=lowest
        )
    candidates = [["contas", 0.6, 0, [["saltar", "saltas"]]], ["cuentas", 0.3, 0, [["volar", "vuelas"]]]]
    FormSuggestion.objects.filter(text="contas").update(telling=True, candidates=candidates)


def doubt_forms(language, expected):
    """`expected` is {stored form: the model's}, most doubtful first."""
    batch = Batch.objects.create(
        language=language, kind="doubts", model="test 1", as_of=last_change(language)
    )
    for rank, (text, better) in enumerate(expected.items()):
        form = language.forms.get(text=text)
        values = {"text": text, "expected": better, "score": 0.9 - rank / 10, "frequency": 0}
        Doubt.objects.create(
            batch=batch,
            lexeme=form.lexeme,
            cell=form.cell,
            basis=basis(form.lexeme.lemma, form.lexeme.pos),
            **values,
        )
    batches.activate(batch)


def see_in_corpus(language, lemma, form, features, count):
    with record(language, None, Change.Action.IMPORT) as change:
        token = {"lemma": lemma, "pos": "V", "form": form, "features": features, "count": count}
        WordCount.objects.create(language=language, created_in=change, changed_in=change, **token)


def cell_id(language, label):
    return cell(language, label).pk


def nouns(language, folder):
    """libro and arena await a type, and the corpus has the mass noun mesa in the plural."""
    phrases = [("tres", "NUM", "libros", "libro", "Plur")] * 12 + [
        ("tres", "NUM", "mesas", "mesa", "Plur")
    ] * 9
    phrases += [("mucha", "DET", "arena", "arena", "Sing")] * 3
    sentences = (
        f"1\t{word}\t{word}\t{tag}\t_\t_\t_\t_\t_\t_\n"
        f"2\t{form}\t{lemma}\tNOUN\t_\tNumber={number}\t_\t_\t_\t_\n"
        f"3\t<i>{count}\tx\tX\t_\t_\t_\t_\t_\t_\n\n"
        for count, (word, tag, form, lemma, number) in enumerate(phrases)
    )
    (folder / "corpus.conllu").write_text("".join(sentences))
    call_command("profile", "srg", language=language.code)
    add_entry(add_lexeme(language, None, "mesa", "N"), None, "n_-_m_native_le")
    call_command("import", folder / "corpus.conllu", language=language.code)
    call_command("classify", language=language.code)
