"""The forms for a profile's rows. Each turns what was typed into the values of its row."""

import re
import unicodedata
from typing import Any

from django import forms

from lexicon.models import Template
from typology.cql.parser import MAX_LENGTH, PatternError, parse
from typology.formats import profile_file
from typology.models import CueRow, FeatureRow, TypeRow
from typology.profile import MAX_NAME_LENGTH

STRENGTHS = {1: "weakly", 2: "clearly", 3: "strongly", 4: "decisively"}
CODE = {"class": "code", "spellcheck": "false", "autocapitalize": "off"}


class TextField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return unicodedata.normalize("NFC", super().to_python(value) or "").replace("\r\n", "\n")


class NamesField(TextField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return re.findall(r"[^\s,;]+", super().clean(value))


class RowForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput, required=False)
    name = TextField(max_length=MAX_NAME_LENGTH)

    def __init__(self, data: Any, row: Any) -> None:
        super().__init__(data, initial=vars(row) | {"version": row.changed_in_id})
        self.feature_names = list(row.language.features.values_list("name", flat=True))

    def values(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != "version"}


def _meaning(help_text: str) -> TextField:
    return TextField(label="In plain words", max_length=300, required=False, help_text=help_text)


class FeatureForm(RowForm):
    meaning = _meaning("What a noun with this feature does, such as “can be counted (three books)”.")
    preposition = forms.BooleanField(label="A noun with this feature has a bound preposition", required=False)

    def __init__(self, data: Any, row: FeatureRow) -> None:
        super().__init__(data, row)
        self.fields["name"].help_text = "One short word. Renaming it renames it in the types and cues too."


class TypeForm(RowForm):
    meaning = _meaning("Reviewers see this, such as “count noun with no complement (dog)”.")
    share = forms.FloatField(
        help_text="Roughly how many nouns in a hundred have this type. Review corrects it."
    )
    lacks = NamesField(
        label="Has no forms for",
        max_length=100,
        required=False,
        help_text="Cell features, such as PL. No such form is suggested for a noun of this type.",
    )

    def __init__(self, data: Any, row: TypeRow) -> None:
        super().__init__(data, row)
        self.fields["name"].help_text = "As the grammar spells it."
        self.fields["features"] = forms.MultipleChoiceField(
            choices=[(name, name) for name in self.feature_names],
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )
        self.order_fields(["name", "meaning", "features"])


class CueForm(RowForm):
    pattern = TextField(max_length=MAX_LENGTH, widget=forms.Textarea(CODE | {"rows": 3}))
    meaning = _meaning("Goes on from “The noun …”, as in “is in the plural”.")
    preposition = TextField(
        label="Bound preposition",
        max_length=MAX_NAME_LENGTH,
        required=False,
        help_text="Only if a match points to one.",
    )

    def __init__(self, data: Any, row: CueRow) -> None:
        super().__init__(data, row)
        for name in self.feature_names:
            weight = float(row.weights.get(name, 0))
            steps = sorted({weight, *map(float, range(-4, 5))}, reverse=True)
            self.fields[f"weight_{name}"] = forms.TypedChoiceField(
                label=name,
                choices=[(f"{step:g}", weight_in_words(step)) for step in steps],
                coerce=float,
                initial=f"{weight:g}",
                required=False,
            )

    @property
    def weight_fields(self) -> list[forms.BoundField]:
        return [self[f"weight_{name}"] for name in self.feature_names]

    def clean_pattern(self) -> str:
        try:
            parse(self.cleaned_data["pattern"])
        except PatternError as error:
            raise forms.ValidationError(f"At {error}.") from None
        return str(self.cleaned_data["pattern"])

    def values(self) -> dict[str, Any]:
        values = super().values()
        weights = {name: weight for name in self.feature_names if (weight := values.pop(f"weight_{name}"))}
        return values | {"weights": weights}


def weight_in_words(weight: float) -> str:
    if not weight:
        return "says nothing"
    strength = STRENGTHS.get(int(abs(weight))) if weight.is_integer() else None
    return f"{strength or ''} {'for' if weight > 0 else 'against'} ({weight:+g})".strip()


class TemplateForm(RowForm):
    name = TextField(max_length=MAX_NAME_LENGTH, required=False)
    types = NamesField(max_length=2000, help_text="The types it writes. A * stands for anything, as in n_*")
    position = forms.IntegerField(
        label="Rank",
        min_value=0,
        max_value=9999,
        help_text="Of the templates that fit a type, the lowest is used.",
    )
    pos = TextField(label="Part of speech", max_length=20, required=False, help_text="Such as N.")
    identifier = TextField(max_length=200, help_text=Template._meta.get_field("identifier").help_text)
    body = TextField(
        max_length=10_000,
        widget=forms.Textarea(CODE | {"rows": 7}),
        help_text=Template._meta.get_field("body").help_text,
    )
    rules = forms.JSONField(
        required=False,
        max_length=10_000,
        widget=forms.Textarea(CODE | {"rows": 4}),
        help_text='Your own placeholders, in JSON: {"onset": {"cases": [["^[aeiou]", "voc"], ["", "con"]]}}',
    )

    def clean_rules(self) -> Any:
        return self.cleaned_data["rules"] or {}


class LoadForm(forms.Form):
    built_in = forms.ChoiceField(
        choices=[(name, name) for name in profile_file.built_in_names()], required=False
    )
    file = forms.FileField(label="Profile file", required=False)
    seen = forms.IntegerField(widget=forms.HiddenInput)
