"""Read and write a profile as YAML. docs/profiles.md describes the file."""

import dataclasses
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import yaml

from lexicon.errors import Refusal
from lexicon.formats.entry_template import EntryTemplate
from lexicon.formats.problems import Problems, quoted
from lexicon.formats.source import Source
from typology.profile import Cue, Feature, LexicalType, Profile

BUILT_IN = Path(__file__).parent.parent / "profiles"
MAX_BYTES = 1024**2
MAX_DEPTH = 12
ROWS = {"features": Feature, "types": LexicalType, "cues": Cue}
SECTIONS = (*ROWS, "templates")
TRUTH = {"true": True, "yes": True, "false": False, "no": False}


def built_in_names() -> list[str]:
    return sorted(path.stem for path in BUILT_IN.glob("*.yaml"))


def locate(name: str) -> Source:
    """A built-in profile by its name, or else a file by its path."""
    if name.lower() in built_in_names():
        return Source(BUILT_IN / f"{name.lower()}.yaml")
    if not Path(name).exists():
        raise Refusal(f"{quoted(name)} is no file, and no built-in profile ({', '.join(built_in_names())}).")
    return Source(name)


class _Loader(yaml.BaseLoader):
    """Every scalar stays text, so the prepositions `on` and `no` do not become truth values."""

    depth = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.depth += 1
        event = self.peek_event()
        if isinstance(event, yaml.AliasEvent) or self.depth > MAX_DEPTH:
            raise yaml.MarkedYAMLError(
                problem="aliases and deep nesting are not read", problem_mark=event.start_mark
            )
        node = super().compose_node(parent, index)
        self.depth -= 1
        if isinstance(node, yaml.MappingNode):
            keys: set[str] = set()
            for key, _ in node.value:
                if str(key.value) in keys:
                    raise yaml.MarkedYAMLError(
                        problem=f"{key.value} is given twice", problem_mark=key.start_mark
                    )
                keys.add(str(key.value))
        return node


def read(source: Source) -> Profile:
    source.require_size(MAX_BYTES)
    try:
        loader = _Loader(source.text())
        root = loader.get_single_node()
        document = loader.construct_document(root) if root else None
    except yaml.MarkedYAMLError as error:
        source.refuse(
            error.problem_mark.line + 1 if error.problem_mark else None, f"faulty YAML: {error.problem}."
        )
    except yaml.YAMLError:
        source.refuse(None, "faulty YAML: the file holds a control character.")
    if not isinstance(root, yaml.MappingNode) or not isinstance(document, dict):
        source.refuse(None, f"a profile has the sections {', '.join(SECTIONS)}.")

    problems = Problems()

    sections: dict[str, list[Any]] = {name: [] for name in SECTIONS}
    for key, node in sorted(root.value, key=lambda pair: pair[0].value != "features"):
        if key.value == "conventions" and isinstance(node, yaml.MappingNode):
            continue
        if key.value not in SECTIONS or not (isinstance(node, yaml.SequenceNode) or node.value == ""):
            source.refuse(
                key.start_mark.line + 1,
                f"expected a list under one of: {', '.join(SECTIONS)}; or conventions.",
            )
        for item, data in zip(node.value, document[key.value], strict=True):
            with problems.at(source.name, item.start_mark.line + 1):
                sections[key.value].append(_row(key.value, data, tuple(sections["features"])))
        problems.check()
    if not sections["features"] or len(sections["types"]) < 2:
        source.refuse(None, "a profile needs a feature and two types at least.")
    with problems.at(source.name, None):
        rows: dict[str, Any] = {name: tuple(found) for name, found in sections.items()}
        profile = Profile(**rows, conventions=document.get("conventions", {}))
    problems.check()
    return profile


def _row(section: str, data: Any, features: tuple[Feature, ...]) -> Any:
    if section not in ROWS:
        EntryTemplate.from_data(data)
        return data
    kind = ROWS[section]
    fields = {field.name: field for field in dataclasses.fields(kind)}
    required = ("name", "pattern") if kind is Cue else ("name",)
    if not isinstance(data, dict) or not data.keys() >= set(required):
        raise Refusal(f"Each of the {section} needs: {', '.join(required)}.")
    values = {}
    for key, value in data.items():
        if key not in fields:
            raise Refusal(f"{quoted(key)} is not known here. The {section} have: {', '.join(fields)}.")
        convert, shape = _CONVERTERS[fields[key].type]
        try:
            values[key] = convert(value)
        except (AttributeError, KeyError, TypeError, ValueError):
            raise Refusal(f"{quoted(key)} must be {shape}.") from None
    row = kind(**values)
    if kind is not Feature:
        named = row.weights if kind is Cue else row.features
        Profile(features).check_features(f"The {section.removesuffix('s')} {quoted(row.name)}", named)
    return row


def _names(value: Any) -> tuple[str, ...]:
    names = value.replace(",", " ").split() if isinstance(value, str) else list.copy(value)
    return tuple(dict.fromkeys(map(str.strip, names)))


_CONVERTERS: dict[Any, tuple[Callable[[Any], Any], str]] = {
    str: (str.strip, "text; put it in single quotes"),
    float: (float, "a number, such as 2 or 0.5"),
    bool: (lambda value: TRUTH[value.lower()], "true or false"),
    tuple[str, ...]: (_names, "a list, such as [mass, count]"),
    Mapping[str, float]: (
        lambda value: {name: float(weight) for name, weight in value.items()},
        "features with numbers, such as {count: 2, mass: -1}",
    ),
}


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)

    def represent_float(self, data: float) -> yaml.ScalarNode:
        return self.represent_int(int(data)) if data.is_integer() else super().represent_float(data)

    def represent_row(self, row: Feature | LexicalType | Cue) -> yaml.MappingNode:
        given = [(key, value) for key, value in vars(row).items() if value]
        return self.represent_mapping("tag:yaml.org,2002:map", given, flow_style=False)


_Dumper.add_representer(str, _Dumper.represent_str)
_Dumper.add_representer(float, _Dumper.represent_float)
for _kind in (Feature, LexicalType, Cue):
    _Dumper.add_representer(_kind, _Dumper.represent_row)


def write(profile: Profile) -> str:
    return "\n".join(
        yaml.dump(
            {name: getattr(profile, name)},
            Dumper=_Dumper,
            allow_unicode=True,
            sort_keys=False,
            default_flow_style=None,
            width=10_000,
        )
        for name in (*SECTIONS, "conventions")
    )
