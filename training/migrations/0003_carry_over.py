"""Bring what version 0.1.0 stored under today's rules for cells, suggestions and schedules."""

from collections import defaultdict
from typing import Any

from django.db import migrations

from lexicon.batches import basis
from lexicon.bulk import chunks
from paradigms.cells import cell_key
from paradigms.settling import table_basis
from typology.words import headword


def mark_batches(apps: Any, editor: object) -> None:
    Batch, Corpus = apps.get_model("lexicon.Batch"), apps.get_model("typology.Corpus")
    Batch.objects.filter(model__startswith="z ").update(calibrated=False)
    for batch in Batch.objects.filter(active=True):
        corpora = Corpus.objects.filter(language=batch.language_id, created_in__lte=batch.as_of)
        batch.shown, batch.corpora = True, list(corpora.values_list("pk", flat=True))
        batch.save()


def read_brackets(apps: Any, editor: object) -> None:
    """Give each cell its key of today. Of two cells that are now one, the later stays as it was."""
    Cell, Decision = apps.get_model("paradigms.Cell"), apps.get_model("lexicon.Decision")
    for cell in Cell.objects.order_by("pk"):
        key = cell_key(cell.label)
        if key != cell.key and not Cell.objects.filter(language=cell.language_id, pos=cell.pos, key=key):
            Decision.objects.filter(batch__language=cell.language_id, subject=cell.key).update(subject=key)
            Cell.objects.filter(pk=cell.pk).update(key=key)
    for revision in apps.get_model("lexicon.Revision").objects.filter(model="paradigms.Cell"):
        revision.before["key"] = cell_key(revision.before["label"])
        revision.save()


def weigh_suggestions(apps: Any, editor: object) -> None:
    """Note what each table was made from, and count in the chance that its lexeme has each cell."""
    for batch in apps.get_model("lexicon.Batch").objects.filter(active=True, kind="forms"):
        cells = apps.get_model("paradigms.Cell").objects.filter(language=batch.language_id)
        for pos in set(cells.values_list("pos", flat=True)):
            features = {cell.pk: frozenset(cell.key.split(";")) for cell in cells.filter(pos=pos)}
            _weigh_class(apps, batch, pos, features)


def _weigh_class(apps: Any, batch: Any, pos: str, features: dict[int, frozenset[str]]) -> None:
    from paradigms.filler.own_cells import Known, learn

    language, suggestions = batch.language, apps.get_model("paradigms.FormSuggestion").objects
    lexemes = apps.get_model("lexicon.Lexeme").objects.filter(language=language, pos=pos).in_bulk()
    forms: dict[int, set[tuple[int, str]]] = defaultdict(set)
    wanted = defaultdict(set)
    stored = apps.get_model("paradigms.Form").objects.filter(cell__in=list(features))
    for lexeme, cell, text in stored.values_list("lexeme", "cell", "text").iterator():
        forms[lexeme].add((cell, text))
    marks = apps.get_model("paradigms.WantedCell").objects.filter(cell__in=list(features))
    for lexeme, cell in marks.values_list("lexeme", "cell"):
        wanted[lexeme].add(cell)

    def known(pk: int) -> Known:
        has, lacks = ({features[cell] for cell, text in forms[pk] if bool(text) == it} for it in (True, False))
        return Known("" if language.opaque_lemmas else lexemes[pk].lemma.lower(), has, lacks)

    model = learn([known(pk) for pk in lexemes])
    if model:
        apps.get_model("paradigms.LearnedCells").objects.create(language=language, pos=pos, content=model.dump())
    last = language.changes.latest("pk").pk
    for chunk in chunks(lexemes, 500):
        tables = defaultdict(list)
        for row in suggestions.filter(batch=batch, lexeme__in=chunk, cell__in=list(features)):
            tables[row.lexeme_id].append(row)
        for pk, rows in tables.items():
            lexeme, table = lexemes[pk], suggestions.filter(pk__in=[row.pk for row in rows])
            if model is None or lexeme.changed_in_id > max(lexeme.created_in_id, batch.as_of):
                # They were made for another lemma, or with no form to learn from.
                table.filter(settled_in=None).update(settled_in=last)
                continue
            given = forms[pk] - {(row.cell_id, row.text) for row in rows}
            table.update(basis=table_basis(lexeme.lemma, pos, None, given))
            found = model.chances([known(pk)], [features[row.cell_id] for row in rows])
            for row, chance, offered in zip(rows, found.cells[0].tolist(), found.offered[0], strict=True):
                if row.cell_id in wanted[pk] or row.settled_in_id:
                    continue
                if not offered:
                    row.delete()
                elif chance < 0.95:
                    candidates = [[form, round(sure * chance, 6), *rest] for form, sure, *rest in row.candidates]
                    table.filter(pk=row.pk).update(confidence=candidates[0][1], candidates=candidates)
            pending = table.filter(settled_in=None)
            pending.update(table_confidence=min(pending.values_list("confidence", flat=True), default=0))


def note_bases(apps: Any, editor: object) -> None:
    for doubt in apps.get_model("paradigms.Doubt").objects.select_related("lexeme"):
        doubt.basis = basis(doubt.lexeme.lemma, doubt.lexeme.pos)
        doubt.save(update_fields=["basis"])
    for row in apps.get_model("typology.Contradiction").objects.select_related("entry__lexeme"):
        lexeme = row.entry.lexeme
        types = {name.lower() for name in lexeme.language.noun_types.values_list("name", flat=True)}
        namesakes = lexeme.language.entries.filter(lexeme__folded=lexeme.folded).order_by("pk")
        row.basis = basis(
            [
                (it.pk, it.identifier, it.type)
                for it in namesakes
                if it.lexeme.lemma.lower() == lexeme.lemma.lower() and (it.lexeme.pos == "N" or it.type in types)
            ]
        )
        row.save(update_fields=["basis"])


def join_compounds(apps: Any, editor: object) -> None:
    for name in ("lexicon.WordCount", "typology.Occurrences"):
        rows = apps.get_model(name).objects
        for pk, lemma in list(rows.filter(lemma__contains="#").values_list("pk", "lemma")):
            rows.filter(pk=pk).update(lemma=headword(lemma))


def drop_stray_tasks(apps: Any, editor: object) -> None:
    scheduled = apps.get_model("training.Schedule").objects.values("task")
    tasks = apps.get_model("django_celery_beat.PeriodicTask").objects
    tasks.filter(task="training.tasks.retrain").exclude(pk__in=scheduled).delete()


class Migration(migrations.Migration):
    dependencies = [(app, "0002_safe_defaults") for app in ("lexicon", "paradigms", "typology", "training")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (mark_batches, read_brackets, weigh_suggestions, note_bases, join_compounds, drop_stray_tasks)
    ]
