"""Jobs that read every entry and change nothing. A job's result keeps the first of what they find."""

from lexicon import releases
from lexicon.validation import validate
from training.running import Run

LISTED = 200
NAMED = 20


def check(run: Run) -> None:
    run.progress("Checking the entries", 0)
    findings = validate(run.language)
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
    run.progress("Comparing", 0)
    later = releases.existing_release(run.language, new) if new else None
    found = releases.compare(run.user, releases.existing_release(run.language, old), later)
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
