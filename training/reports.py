"""Jobs that read the whole lexicon and change nothing. A job's result keeps the first of what they find."""

from typing import Any

from lexicon import comparison, releases
from lexicon.packing import Packed, pack
from lexicon.transfer import exporting
from lexicon.validation import validate
from training.models import JobFile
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


def compare(run: Run, old: str, new: str) -> None:
    """With no `new`, the old release is compared with the lexicon as it stands."""
    later = releases.existing_release(run.language, new) if new else None
    earlier = releases.existing_release(run.language, old)
    found = comparison.compare(run.user, earlier, later, run.progress)
    patch = comparison.patch(run.user, earlier, later)
    entries = {
        "Changed entries": found.changed,
        "Added entries": found.added,
        "Removed entries": found.removed,
    }
    forms = {"Added forms": found.forms_added, "Removed forms": found.forms_removed}
    with run.landing() as outcome:
        outcome.message = found.summary
        outcome.result = {
            "entries": [
                (title, len(some), [it.diff for it in some[:LISTED]]) for title, some in entries.items()
            ],
            "forms": [(title, len(some), some[:LISTED]) for title, some in forms.items()],
        }
        if patch:
            outcome.result |= _kept(run, "lexicon.patch", pack([patch]))


def export(run: Run, format: str, file_kind: str) -> None:
    result = exporting.export(run.language, run.user, format, kind=file_kind, progress=run.progress)
    packed = pack(result.stream())
    with run.landing() as outcome:
        outcome.message = f"{result.filename} is ready."
        outcome.result = _kept(run, result.filename, packed) | {"omissions": result.omissions()}


def _kept(run: Run, name: str, packed: Packed) -> dict[str, Any]:
    return {"file": JobFile.keep(run.language, name, packed.gzipped), "name": name, "size": packed.size}
