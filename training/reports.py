"""Jobs that read the whole lexicon and change nothing. A job's result keeps the first of what they find."""

from typing import Any

from django.contrib.auth.models import User

from lexicon import comparison, releases
from lexicon.models import Language
from lexicon.packing import Packed, pack
from lexicon.transfer import exporting
from lexicon.validation import validate
from training.jobs import queue_report
from training.models import Job, JobFile, JobKind
from training.running import Run

LISTED = 200
NAMED = 20


def check(run: Run) -> None:
    findings = validate(run.language, run.progress)
    errors = sum(finding.severity == "error" for finding in findings)
    listed = [
        {
            "severity": it.severity,
            "message": it.message,
            "count": len(it.entries),
            "entries": it.entries[:NAMED],
        }
        for it in findings[:LISTED]
    ]
    with run.landing() as outcome:
        outcome.message = f"Errors: {errors:,}. Warnings: {len(findings) - errors:,}."
        outcome.result = {"findings": listed, "errors": errors, "cut": len(findings) > LISTED}


def queue_comparison(language: Language, user: User, old: str, new: str = "") -> Job:
    old = releases.existing_release(language, old).name
    new = new and releases.existing_release(language, new).name
    return queue_report(language, JobKind.COMPARE, user, old=old, new=new)


def compare(run: Run, old: str, new: str) -> None:
    """With no `new`, the old release is compared with the lexicon as it stands."""
    later = releases.existing_release(run.language, new) if new else None
    earlier = releases.existing_release(run.language, old)
    found = comparison.compare(run.user, earlier, later, run.progress)
    patch = found.patch()
    entries = {"changed": found.changed, "added": found.added, "removed": found.removed}
    forms = {"added": found.forms_added, "removed": found.forms_removed}
    with run.landing() as outcome:
        outcome.message = found.summary
        outcome.result = {
            "entries": [
                {"change": change, "count": len(some), "diffs": [it.diff for it in some[:LISTED]]}
                for change, some in entries.items()
            ],
            "forms": [
                {"change": change, "count": len(some), "forms": some[:LISTED]}
                for change, some in forms.items()
            ],
        }
        if patch:
            with pack([patch]) as packed:
                outcome.result |= _kept(run, "lexicon.patch", packed)


def queue_export(language: Language, user: User, format: str, kind: str = "") -> Job:
    # It reads nothing yet, but refuses a format or a kind that there is not.
    exporting.export(language, user, format, kind=kind)
    return queue_report(language, JobKind.EXPORT, user, format=format, file_kind=kind)


def export(run: Run, format: str, file_kind: str) -> None:
    result = exporting.export(run.language, run.user, format, kind=file_kind, progress=run.progress)
    with pack(result.stream()) as packed, run.landing() as outcome:
        outcome.message = f"{result.filename} is ready."
        outcome.result = _kept(run, result.filename, packed) | {"omissions": result.omissions()}


def _kept(run: Run, name: str, packed: Packed) -> dict[str, Any]:
    return {"file": JobFile.keep(run.language, name, packed), "name": name, "size": packed.size}
