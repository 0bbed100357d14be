"""The job that classifies the nouns of a language's corpora."""

import hashlib
import json
import zlib
from collections.abc import Iterator
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from lexicon.changes import last_change
from lexicon.errors import Refusal
from lexicon.models import Batch
from training import versions
from training.models import METHODS, JobKind, ModelVersion
from training.running import Run
from typology import corpora
from typology.classifier import bayes, z
from typology.classifier.figures import measure
from typology.classifier.findings import Findings
from typology.classifier.prediction import Prediction
from typology.classifier.signatures import Signatures, gather
from typology.classifier.table import type_features
from typology.nouns import reviewed_types
from typology.passages import Passage
from typology.profile import Profile
from typology.profiling import required_profile
from typology.suggesting import write_contradictions, write_suggestions

Reviewed = dict[str, list[str]]


# The matrices are so small that BLAS threads would spend longer waiting for each other than working.
@threadpool_limits.wrap(limits=1)
def classify(run: Run, method: str | None = None, version: int | None = None) -> None:
    """The method defaults to that of the active version.

    A fit takes a second, so a version stores the entries that it learnt from and is fitted again
    at each run. That way it also serves after cues have changed or a corpus was added.
    """
    versions.skip_if_unchanged(run, Batch.Kind.TYPES)
    language = run.language
    as_of = last_change(language)
    profile = required_profile(language)
    if not language.corpora.filter(nouns__gt=0).exists():
        raise Refusal(f"{language} has no corpus with nouns in it. Import a CoNLL-U file first.")
    read = list(language.corpora.values_list("pk", flat=True))
    active = versions.active_version(language, JobKind.CLASSIFY)
    version = version or versions.pinned_number(active, method)
    method = method or (active.method if active else METHODS[JobKind.CLASSIFY][0])
    # Another method is a manager's choice, and starts a new line of versions.
    rival = active if active and active.method == method else None
    if version:
        rival = versions.stored_version(language, JobKind.CLASSIFY, version)
    reviewed = reviewed_types(language, profile)
    learnt = _learnt_from(rival, profile) if rival else {}
    signatures = gather(_passages(run), profile.cues, corpora.vocabulary(language), [*reviewed, *learnt])

    run.progress("Classifying", 0)
    digests = sorted(language.corpora.values_list("digest", flat=True))
    fingerprint = hashlib.sha256(repr((profile.types, profile.cues, digests, reviewed)).encode()).hexdigest()
    learner = bayes.Learner(profile, signatures, [*reviewed, *learnt])

    def predict(method: str, taught: Reviewed) -> Prediction:
        return z.predict(profile, signatures) if method == "z" else learner.predict(taught)

    if rival and (version or rival.fingerprint == fingerprint):
        chosen, new, prediction = rival, None, predict(rival.method, learnt)
    else:
        prediction = predict(method, reviewed)
        chosen = new = versions.new_version(
            language,
            JobKind.CLASSIFY,
            method=method,
            fingerprint=fingerprint,
            as_of=as_of,
            figures=_figures(profile, signatures, prediction, reviewed),
            weights=zlib.compress(json.dumps(reviewed).encode()),
        )
        if rival and method != "z" and not _wins_trial(new, learner, reviewed, learnt):
            chosen, prediction = rival, predict(method, learnt)

    findings = Findings(profile, signatures, prediction)
    batch_of = partial(
        run.new_batch, model=str(chosen), as_of=as_of, corpora=read, calibrated=chosen.method != "z"
    )
    suggested = write_suggestions(batch_of(Batch.Kind.TYPES), findings, run.progress)
    contradicted = write_contradictions(batch_of(Batch.Kind.CONTRADICTIONS), findings)
    what = (
        f"Nouns with a suggested type: {suggested:,}. Entries that the corpora contradict: {contradicted:,}."
    )
    versions.land(run, chosen, new, what)


def _passages(run: Run) -> Iterator[tuple[int, Passage]]:
    keys = corpora.passage_keys(run.language)
    for number, passage in enumerate(corpora.read_passages(keys)):
        run.progress("Matching cues", number / len(keys))
        yield passage


def _learnt_from(version: ModelVersion, profile: Profile) -> Reviewed:
    """Less the types that have left the table since."""
    names = {row.name for row in profile.types}
    stored = json.loads(zlib.decompress(version.weights))
    return {
        lemma: kept for lemma, types in stored.items() if (kept := [name for name in types if name in names])
    }


def _scorable(signatures: Signatures, reviewed: Reviewed) -> dict[str, str]:
    """The nouns that are like those which get suggestions, and have one right answer."""
    seen = (lemma for lemma in reviewed if signatures.occurrences[signatures.rows[lemma]])
    return {lemma: reviewed[lemma][0] for lemma in seen if len(reviewed[lemma]) == 1}


def _figures(
    profile: Profile, signatures: Signatures, prediction: Prediction, reviewed: Reviewed
) -> dict[str, float]:
    answers, names = _scorable(signatures, reviewed), [row.name for row in profile.types]
    rows = [signatures.rows[lemma] for lemma in answers]
    columns = np.array([names.index(name) for name in answers.values()], np.intp)
    return measure(prediction.types[rows], prediction.features[rows], columns, type_features(profile))


def _wins_trial(new: ModelVersion, learner: bayes.Learner, reviewed: Reviewed, learnt: Reviewed) -> bool:
    """Score both versions on nouns that neither may learn from. The winner then learns from those too."""
    answers = _scorable(learner.signatures, reviewed)
    withheld = versions.choose_withheld([lemma for lemma in answers if lemma not in learnt], new.seed)
    if not withheld:
        return True
    remaining = {lemma: reviewed[lemma] for lemma in reviewed.keys() - withheld}
    right_types = np.array([answers[lemma] for lemma in withheld])
    rights = [right_types == learner.guess(taught, withheld) for taught in (remaining, learnt)]
    trial = versions.Trial(len(withheld), int(rights[0].sum()), int(rights[1].sum()))
    new.trial = str(trial)
    return trial.passed
