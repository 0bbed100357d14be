from lexicon.formats.sheet import KINDS
from lexicon.transfer.registry import Exporter, Importer, Layout

_STORED = "paradigms.transfer.stored"
_TEXT = "paradigms.transfer.text_files"

IMPORTERS = [
    Importer(
        "unimorph",
        "UniMorph",
        f"{_TEXT}.import_unimorph",
        f"{_TEXT}.prepare_unimorph",
        (".unimorph",),
        probed_suffixes=("*",),
        probe="paradigms.formats.unimorph.is_unimorph",
    ),
    Importer("irregs", "irregs.tab", f"{_TEXT}.import_irregs", f"{_TEXT}.prepare_irregs", (".tab",)),
    Importer(
        "paralex",
        "Paralex (a zip file)",
        "paradigms.transfer.paralex.import_paralex",
        "paradigms.transfer.paralex.read_paralex",
        (".json", ".zip"),
        probed_suffixes=(".csv",),
        probe="paradigms.formats.paralex_reader.is_forms_table",
    ),
]

LAYOUTS = [
    Layout(
        "lemma, form and features",
        "paradigms.transfer.form_table.recognises",
        "paradigms.transfer.form_table.import_form_table",
        rank=1,
    ),
    Layout(
        "lemma and a column for each cell, such as “N;PL”, “1sg present” or any name with a semicolon",
        "paradigms.transfer.paradigm_table.recognises",
        "paradigms.transfer.paradigm_table.import_paradigm_table",
        rank=3,
    ),
]

EXPORTERS = [
    Exporter(
        "unimorph",
        "UniMorph",
        f"{_TEXT}.export_unimorph",
        "unimorph.tsv",
        f"{_STORED}.has_forms",
        released=f"{_STORED}.has_forms",
    ),
    Exporter(
        "table",
        "Spreadsheet with a row for each form",
        "paradigms.transfer.form_table.export_form_table",
        "forms.csv",
        f"{_STORED}.has_cells",
        KINDS,
    ),
    Exporter(
        "paradigm-table",
        "Spreadsheet with a column for each cell",
        "paradigms.transfer.paradigm_table_export.export_paradigm_table",
        "paradigms.csv",
        f"{_STORED}.has_lexemes",
        KINDS,
    ),
    Exporter(
        "paralex",
        "Paralex",
        "paradigms.transfer.paralex.export_paralex",
        "paralex.zip",
        f"{_STORED}.has_cells",
    ),
    Exporter(
        "irregs",
        "irregs.tab",
        f"{_TEXT}.export_irregs",
        "irregs.tab",
        f"{_STORED}.has_forms",
        released=f"{_TEXT}.uses_irregs",
    ),
    Exporter(
        "freeling",
        "FreeLing dictionary",
        f"{_TEXT}.export_freeling",
        "dicc.src",
        f"{_STORED}.has_forms",
        released=f"{_TEXT}.uses_freeling",
    ),
    Exporter(
        "form-suggestions",
        "Suggested forms",
        "paradigms.transfer.suggestions.export_suggestions",
        "form-suggestions.tsv",
        "paradigms.transfer.suggestions.has_suggestions",
        version="lexicon.transfer.exporting.suggestions_version",
    ),
]
