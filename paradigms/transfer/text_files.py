"""UniMorph, irregs.tab and FreeLing: the formats that are plain lines of forms."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from lexicon.bulk import CHUNK
from lexicon.errors import Refusal
from lexicon.formats.letters import tidy
from lexicon.formats.source import Source
from lexicon.formats.spool import Spool
from lexicon.formats.tdl import read_entry
from lexicon.models import GrammarRule, Language
from lexicon.transfer.exporting import ExportRun
from lexicon.transfer.grammar_types import store_names
from lexicon.transfer.remark_columns import leave_out_comments
from lexicon.transfer.runs import ImportRun, Reading
from paradigms.formats.freeling import write_freeling
from paradigms.formats.irregs import OWN_CELL, read_irregs, write_irregs
from paradigms.formats.rows import FormRow
from paradigms.formats.unimorph import read_unimorph, write_unimorph
from paradigms.transfer.loading import load_forms
from paradigms.transfer.spelling_rules import own_rules, readable_rules
from paradigms.transfer.stored import form_rows


def prepare_unimorph(source: Source, reading: Reading) -> Spool[FormRow]:
    return reading.spool(source, read_unimorph(source, reading.problems))


def import_unimorph(run: ImportRun, source: Source) -> None:
    run.rows = run.prepared
    load_forms(run, source.name, run.prepared)


def export_unimorph(run: ExportRun) -> Iterator[str]:
    return write_unimorph(form_rows(run), run.leave_out)


def prepare_irregs(source: Source, reading: Reading) -> tuple[Spool[FormRow], set[str]]:
    """Read the forms, and the names of the rules that make them."""

    def on_comment(line: int) -> None:
        reading.tally.add("Comments that were not kept", f"{source.name}, line {line}")

    rules: set[str] = set()
    rows = read_irregs(source, readable_rules(reading.language), reading.problems, on_comment, rules.add)
    return reading.spool(source, rows), rules


def import_irregs(run: ImportRun, source: Source) -> None:
    run.rows, rules = run.prepared
    load_forms(run, source.name, run.prepared[0])
    store_names(run, source, GrammarRule, sorted(set(map(str.casefold, rules))), listed=True)


def export_irregs(run: ExportRun) -> Iterator[str]:
    return write_irregs(
        _as_entries_spell(run.language, form_rows(run)), own_rules(run.language), run.leave_out
    )


def _as_entries_spell(language: Language, rows: Iterable[FormRow]) -> Iterator[FormRow]:
    """A lemma has the Greek letter where an entry's stem may have the ohm sign. A parser tells them apart."""
    definitions = language.entries.values_list("tdl", flat=True).iterator(CHUNK)
    entries = (read_entry(tdl) for tdl in definitions if not tdl.isascii() and tidy(tdl) != tdl)
    stems = {entry.lemma: entry.stem for entry in entries}
    for row in rows:
        if stem := stems.get(row.lemma):
            signs = {ord(twin): sign for sign in stem if len(twin := tidy(sign)) == 1}
            yield row._replace(lemma=stem, form=row.form and row.form.translate(signs))
        else:
            yield row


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
