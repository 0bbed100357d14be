from lexicon.transfer.registry import Exporter, Importer

IMPORTERS = [
    Importer(
        "conllu",
        "Tagged corpus (CoNLL-U)",
        "typology.transfer.corpora.store_corpus",
        "typology.transfer.corpora.prepare_conllu",
        (".conllu", ".conll", ".conllup", ".cupt"),
    ),
    Importer(
        "text",
        "Raw text, to be tagged by a spaCy pipeline",
        "typology.transfer.corpora.store_corpus",
        "typology.transfer.corpora.prepare_text",
    ),
]

EXPORTERS = [
    Exporter(
        "type-suggestions",
        "Suggested noun types, not yet reviewed",
        "typology.transfer.suggestions.export_suggestions",
        "type-suggestions.tsv",
        "typology.transfer.suggestions.has_suggestions",
        version="lexicon.transfer.exporting.suggestions_version",
    ),
]
