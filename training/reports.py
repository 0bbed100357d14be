"""Jobs that read the whole lexicon and change nothing. A job's result keeps the first of what they find."""

from lexicon import comparison, releases
from lexicon.packing import pack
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
    found = comparison.compare(run.user, releases.existing_release(run.language, old), later, run.progress)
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


def export(run: Run, format: str, file_kind: str) -> None:
    result = exporting.export(run.language, run.user, format, kind=file_kind, progress=run.progress)
    packed = pack(result.stream())
    with run.landing() as outcome:
        outcome.message = f"{result.filename} is ready."
        outcome.result = {
            "file": JobFile.keep(run.language, result.filename, packed.gzipped),
            "name": result.filename,
            "size": packed.size,
            "omissions": result.omissions(),
        }
