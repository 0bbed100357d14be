"""Learning which types and rules a grammar defines."""

from collections.abc import Sequence
from typing import NamedTuple

from lexicon.bulk import chunks
from lexicon.changes import create_rows, delete_rows, rely_on
from lexicon.formats.grammar_types import Content, content_of, is_name_list, read_types
from lexicon.formats.source import Source
from lexicon.formats.tdl import read_blocks
from lexicon.models import GrammarRule, GrammarType
from lexicon.transfer.runs import ImportRun, Reading


class Names(NamedTuple):
    names: list[str]
    are_rules: bool
    listed: bool


def read_names(source: Source, reading: Reading) -> Names:
    text = "".join(read_blocks(source))
    are_rules = content_of([text], source.name) == Content.RULES
    return Names(read_types(text, source.name, reading.problems), are_rules, is_name_list(text))


def import_names(run: ImportRun, source: Source) -> None:
    """A file replaces an earlier one of the same name, so a name that the grammar dropped is forgotten."""
    names, are_rules, listed = run.prepared
    if run.problems:
        return
    if are_rules:
        run.note("read as the grammar's rules. Only their names are kept.")
    store_names(run, source, GrammarRule if are_rules else GrammarType, names, listed)


def store_names(
    run: ImportRun, source: Source, model: type[GrammarType | GrammarRule], names: Sequence[str], listed: bool
) -> None:
    file = source.name.removesuffix(".gz")
    earlier = model._default_manager.filter(language=run.language, file=file)
    known = set(earlier.values_list("name", flat=True))
    # Two folders of one grammar may each have a file of this name.
    if sum(other.name == source.name for other in run.sources) == 1:
        for dropped in chunks(known - set(names)):
            delete_rows(run.change, earlier.filter(name__in=dropped))
    rely_on(run.change, earlier.values_list("changed_in", flat=True).distinct())
    new = ((name,) for name in names if name not in known)
    create_rows(run.change, model, ["name"], new, language=run.language.pk, file=file, listed=listed)
