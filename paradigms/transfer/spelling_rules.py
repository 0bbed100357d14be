"""Which of the grammar's rules makes which cell, for irregs.tab."""

from collections.abc import Mapping

from lexicon.entry_conventions import Conventions
from lexicon.models import Language
from paradigms.formats.irregs import Rules


def readable_rules(language: Language) -> dict[str, str]:
    """Every rule that the profile knows, of whichever version of the grammar."""
    conventions = language.conventions
    versions = [
        *conventions.get("irregs_by_stem_feature", {}).values(),
        conventions.get("irregs_unchanged", {}),
    ]
    return {
        rule: cell for rules in (*versions, conventions.get("irregs", {})) for rule, cell in rules.items()
    }


def own_rules(language: Language) -> Rules:
    """Those of the lexicon's own grammar, by its imported rules or else by how its entries are written."""
    conventions = language.conventions
    known = {name.upper(): listed for name, listed in language.grammar_rules.values_list("name", "listed")}
    latest, earlier = conventions.get("irregs", {}), conventions.get("irregs_by_stem_feature", {})
    likeliest = earlier.get(Conventions(language).stem_feature, latest) if earlier else latest
    cells = max(
        [likeliest, latest, *earlier.values()], key=lambda rules: len(known.keys() & map(str.upper, rules))
    )
    unchanged = conventions.get("irregs_unchanged", {}) if cells is latest else {}

    def defined(rules: Mapping[str, str]) -> dict[str, str]:
        # An irregs.tab names only some rules, but the grammar's files of rules are taken to name all.
        return {rule: cell for rule, cell in rules.items() if all(known.values()) or rule.upper() in known}

    return Rules(defined(cells), defined(unchanged))
