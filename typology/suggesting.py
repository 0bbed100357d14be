"""Storing what a classifier found, as suggestions and contradictions."""

import json
from typing import Any

from lexicon.batches import basis
from lexicon.bulk import ROWS_A_TURN, chunks, insert_rows
from lexicon.locks import locked
from lexicon.models import Batch
from lexicon.progress import Progress
from typology.classifier.findings import Finding, Findings
from typology.models import Contradiction, TypeSuggestion
from typology.nouns import of_nouns, rejections
from typology.settling import entries_by_noun

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def _stored(finding: Finding) -> list[Any]:
    return [_encode(value) if isinstance(value, list) else value for value in finding]


def write_suggestions(batch: Batch, findings: Findings, progress: Progress) -> int:
    """One for every noun of the corpora that has no entry and was never rejected, commonest first."""
    language, signatures = batch.language, findings.signatures
    settled = set(language.entries.filter(of_nouns(language)).values_list("lexeme__lemma", flat=True))
    settled.update(rejections(language, Batch.Kind.TYPES).values_list("subject", flat=True))
    rows = [
        row
        for row, lemma in enumerate(signatures.lemmas)
        if signatures.occurrences[row] and lemma not in settled and lemma.lower() not in settled
    ]
    rows.sort(key=lambda row: -signatures.occurrences[row])
    written = 0
    for chunk in chunks(rows):
        progress("Writing suggestions", written / len(rows))
        for values in chunks(map(_stored, findings.of(chunk)), ROWS_A_TURN):
            with locked(language):
                written += insert_rows(TypeSuggestion, Finding._fields, values, batch=batch.pk)
    return written


def write_contradictions(batch: Batch, findings: Findings) -> int:
    """One for each noun whose entries all lack something that the corpora show, unless it was kept so."""
    language = batch.language
    columns = {row.name.lower(): column for column, row in enumerate(findings.profile.types)}
    kept = set(rejections(language, Batch.Kind.CONTRADICTIONS).values_list("subject", "proposed"))

    found = []
    for lemma, entries in entries_by_noun(language.entries.filter(of_nouns(language))).items():
        row = findings.signatures.rows.get(lemma)
        # An entry of a type outside the table may well account for what the corpora show.
        if row is None or any(name not in columns or (entry, name) in kept for _, entry, name in entries):
            continue
        if conflict := findings.conflict(row, [columns[name] for _, _, name in entries]):
            found.append((row, entries, conflict))

    written = 0
    for chunk in chunks(found):
        rows, owners, conflicts = zip(*chunk, strict=True)
        described = findings.of(rows, [conflict.proposed_type for conflict in conflicts])
        values = [
            (own[0][0], basis(own), conflict.feature, conflict.finding, *_stored(conflict.leading(finding)))
            for own, conflict, finding in zip(owners, conflicts, described, strict=True)
        ]
        with locked(language):
            fields = ["entry", "basis", "feature", "finding", *Finding._fields]
            written += insert_rows(Contradiction, fields, values, batch=batch.pk)
    return written
