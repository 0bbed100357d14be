"""Keeping the comments that stand apart from an entry, such as a file's header, when the entry goes."""

from collections.abc import Sequence

from lexicon.changes import save_row
from lexicon.models import Change, Entry


def hand_on_comments(change: Change, going: Sequence[Entry]) -> None:
    """Call before the entries are deleted. Comments that touch an entry go with it."""
    staying = change.language.entries.exclude(pk__in=[entry.pk for entry in going]).order_by("position", "pk")
    header = ""
    for entry in sorted(going, key=lambda entry: (entry.position, entry.pk)):
        above, below = entry.before.rpartition("\n\n")[0], entry.after.partition("\n\n")[2]
        passages = "".join("\n" + passage.strip("\n") + "\n" for passage in (above, below) if passage.strip())
        if passages and (previous := staying.filter(position__lte=entry.position).last()):
            previous.after += passages
            save_row(change, previous)
        else:
            header += passages
    if header and (first := staying.first()):
        first.before = header + "\n" + first.before.removeprefix("\n")
        save_row(change, first)
