"""Form fields that several pages share."""

from typing import Any

from django import forms

from lexicon.formats.limits import MAX_WORD_LENGTH
from lexicon.parts_of_speech import NAMES


def word_field(label: str, autofocus: bool = False, **options: Any) -> forms.CharField:
    """Text in the language itself, whatever its script."""
    attributes = {"dir": "auto", "autocomplete": "off", "spellcheck": "false", "autofocus": autofocus}
    return forms.CharField(
        label=label, max_length=MAX_WORD_LENGTH, widget=forms.TextInput(attributes), **options
    )


def pos_field(blank: str, **options: Any) -> forms.ChoiceField:
    choices = [("", blank), *((label, name.capitalize()) for label, name in NAMES.items())]
    return forms.ChoiceField(label="Part of speech", choices=choices, required=False, **options)


class VersionForm(forms.Form):
    """Carries the version of the row that the user saw."""

    version = forms.IntegerField(widget=forms.HiddenInput)


class IdsField(forms.TypedMultipleChoiceField):
    """Ids, each as a value of its own or several with commas between: a form may have only so many fields."""

    def __init__(self) -> None:
        super().__init__(coerce=int, required=False, widget=forms.MultipleHiddenInput)

    def to_python(self, value: Any) -> list[str]:
        return [part for joined in super().to_python(value) or () for part in joined.split(",") if part]

    def valid_value(self, value: str) -> bool:
        return value.isascii() and value.isdigit() and len(value) < 19
