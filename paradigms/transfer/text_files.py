"""UniMorph, irregs.tab and FreeLing: the formats that are plain lines of forms."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from operator import itemgetter

from lexicon.errors import Refusal
from lexicon.formats.source import Source
from lexicon.models import Language
from lexicon.transfer.exporting import ExportRun
from lexicon.transfer.importing import ImportRun
from lexicon.transfer.remark_columns import leave_out_comments
from paradigms.formats.freeling import write_freeling
from paradigms.formats.irregs import OWN_CELL, read_irregs, write_irregs
from paradigms.formats.rows import FormRow
from paradigms.formats.unimorph import read_unimorph, write_unimorph
from paradigms.transfer.loading import load_forms
from paradigms.transfer.stored import form_rows


def import_unimorph(run: ImportRun, source: Source) -> None:
    load_forms(run, source.name, read_unimorph(source, run.problems))


def export_unimorph(run: ExportRun) -> Iterator[str]:
    return write_unimorph(form_rows(run), run.leave_out)


def import_irregs(run: ImportRun, source: Source) -> None:
    def on_comment(line: int) -> None:
        run.tally.add("Comments that were not kept", f"{source.name}, line {line}")

    load_forms(run, source.name, read_irregs(source, _irregs_cells(run.language), run.problems, on_comment))


def export_irregs(run: ExportRun) -> Iterator[str]:
    return write_irregs(form_rows(run), _irregs_cells(run.language), run.leave_out)


def export_freeling(run: ExportRun) -> Iterator[str]:
    recipes = run.language.conventions.get("freeling")
    if not recipes:
        raise Refusal(
            f"The profile of {run.language} has no FreeLing tags. The profile srg shows how to give them."
        )
    forms = run.language.forms.order_by("folded").values_list(
        "folded", "lexeme__lemma", "cell__label", "text", "lexeme__pos"
    )
    for lemma in (
        run.language.lexemes.filter(forms=None).order_by("pk").values_list("lemma", flat=True).iterator()
    ):
        run.leave_out("lexemes that have no forms", lemma)
    leave_out_comments(run)
    groups = ((FormRow(*row[1:]) for row in rows) for _, rows in groupby(run.read(forms), itemgetter(0)))
    return write_freeling(groups, recipes, run.leave_out)


def uses_irregs(language: Language) -> bool:
    return bool(language.conventions.get("irregs")) or language.cells.filter(key__contains=OWN_CELL).exists()


def uses_freeling(language: Language) -> bool:
    return bool(language.conventions.get("freeling"))


def _irregs_cells(language: Language) -> Mapping[str, str]:
    return language.conventions.get("irregs", {})
