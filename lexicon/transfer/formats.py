from lexicon.formats.sheet import KINDS
from lexicon.transfer.registry import Exporter, Importer, Layout

IMPORTERS = [
    Importer(
        "tdl", "TDL lexicon", "lexicon.transfer.tdl.import_tdl", "lexicon.transfer.tdl.read_tdl", (".tdl",)
    ),
    Importer(
        "types",
        "A grammar's types: TDL, or a list of names",
        "lexicon.transfer.grammar_types.import_names",
        "lexicon.transfer.grammar_types.read_names",
    ),
    Importer(
        "table",
        "Spreadsheet (CSV, TSV or XLSX)",
        "lexicon.transfer.tables.import_table",
        "lexicon.transfer.tables.read_table",
        (".csv", ".xlsx", ".xls"),
        probed_suffixes=(".tsv", ".txt", ".tab"),
        probe="lexicon.transfer.tables.is_table",
    ),
    Importer(
        "words",
        "A list of words, one on each line",
        "lexicon.transfer.tables.import_table",
        "lexicon.transfer.word_list.read_words",
        probed_suffixes=(".txt",),
        probe="lexicon.transfer.word_list.is_word_list",
    ),
]

LAYOUTS = [
    Layout(
        "lemma and type",
        "lexicon.transfer.entry_table.recognises",
        "lexicon.transfer.entry_table.import_entry_table",
        rank=2,
    ),
    Layout(
        "lemma alone, or with pos",
        "lexicon.transfer.word_list.recognises",
        "lexicon.transfer.word_list.import_word_list",
        rank=9,
    ),
]

EXPORTERS = [
    Exporter(
        "tdl",
        "TDL lexicon",
        "lexicon.transfer.tdl.export_tdl",
        "lexicon.tdl",
        "lexicon.transfer.tdl.has_entries",
        version="lexicon.transfer.tdl.version",
        released="lexicon.transfer.tdl.is_released",
    ),
    Exporter(
        "entry-table",
        "Spreadsheet with a row for each entry",
        "lexicon.transfer.entry_table.export_entry_table",
        "entries.csv",
        "lexicon.transfer.tdl.has_entries",
        KINDS,
    ),
]
