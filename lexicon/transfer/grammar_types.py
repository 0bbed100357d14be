"""Learning which types a grammar defines."""

from lexicon.bulk import chunks
from lexicon.changes import create_rows, delete_rows
from lexicon.formats.grammar_types import is_name_list, read_types
from lexicon.formats.source import Source
from lexicon.formats.tdl import read_blocks
from lexicon.models import GrammarType
from lexicon.transfer.importing import ImportRun


def import_types(run: ImportRun, source: Source) -> None:
    """A file replaces an earlier one of the same name, so a type that the grammar dropped is forgotten."""
    text, file = "".join(read_blocks(source)), source.name.removesuffix(".gz")
    names = read_types(text, source.name, run.problems)
    if run.problems:
        return
    earlier = run.language.grammar_types.filter(file=file)
    known = set(earlier.values_list("name", flat=True))
    # Two folders of one grammar may each have a file of this name.
    if sum(other.name == source.name for other in run.sources) == 1:
        for dropped in chunks(known - set(names)):
            delete_rows(run.change, earlier.filter(name__in=dropped))
    create_rows(
        run.change,
        GrammarType,
        ["name"],
        ((name,) for name in names if name not in known),
        language=run.language.pk,
        file=file,
        listed=is_name_list(text),
    )
