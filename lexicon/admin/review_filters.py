"""Reading from an address which part of a queue a reviewer wants."""

from typing import Any

from django import forms
from django.http import QueryDict

from lexicon.admin.replies import valid
from lexicon.formats.limits import MAX_ID
from lexicon.parts_of_speech import NAMES
from lexicon.queues import Place, Queue, Selection


class IdField(forms.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=MAX_ID, **options)


class PlaceField(forms.Field):
    def to_python(self, value: Any) -> Place | None:
        if not value:
            return None
        try:
            pos, number, item = value.split(":")
        except ValueError:
            raise forms.ValidationError("This is no place in a queue.") from None
        return Place(pos, forms.FloatField(min_value=0, max_value=2**31).clean(number), IdField().clean(item))


def percentage(label: str, **options: Any) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=0, max_value=100, **options)


def fraction(percent: float) -> float:
    """99.9 gives just the number that 0.999 is stored as."""
    return round(percent / 100, 10)


def pos_choices(queue: Queue) -> list[tuple[str, str]]:
    return [("", "All"), *((pos, NAMES[pos].capitalize()) for pos in queue.parts_of_speech if pos)]


class SelectionForm(forms.Form):
    order = forms.ChoiceField(required=False)
    pos = forms.CharField(label="Part of speech", required=False, widget=forms.Select)
    min_confidence = percentage("Confidence from (%)", required=False)
    max_confidence = percentage("Confidence up to (%)", required=False)
    min_frequency = forms.IntegerField(
        label="Occurrences, at least", min_value=0, max_value=10**9, required=False
    )
    model = forms.CharField(required=False, widget=forms.Select)
    at = PlaceField(label="Place", required=False)

    def __init__(self, whole: Queue, data: QueryDict) -> None:
        super().__init__(data)
        self._whole = whole
        order: Any = self.fields["order"]
        order.choices = [(name, order.label) for name, order in whole.orders.items()]
        models = [(whole.batch.model, whole.batch.model)] if whole.batch else []
        self.fields["model"].widget.choices = [("", "Any"), *models]
        self.fields["pos"].widget.choices = pos_choices(whole)
        if not whole.parts_of_speech:
            del self.fields["pos"]
        values = dict(valid(self))
        self.place: Place | None = values.pop("at")
        del self.fields["at"]
        self._wanted = {name: value for name, value in values.items() if value not in (None, "")}

    @property
    def query(self) -> dict[str, Any]:
        return {name: self.data[name] for name in self._wanted}

    @property
    def narrowed_by(self) -> int:
        return len(self._wanted.keys() - {"order"})

    def queue(self) -> Queue:
        wanted = self._wanted.copy()
        for name in wanted.keys() & {"min_confidence", "max_confidence"}:
            wanted[name] = fraction(wanted[name])
        return self._whole.narrowed(Selection(**wanted))
