"""Reading what a client sends."""

from collections.abc import Iterable, Mapping
from typing import Any

from rest_framework import parsers, serializers
from rest_framework.exceptions import ParseError

from lexicon.formats.limits import MAX_ID


class JSONParser(parsers.JSONParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse(*args, **kwargs)
        except RecursionError:
            raise ParseError("The JSON is nested too deeply.") from None


def refuse_unknown(given: Iterable[str], known: Iterable[str]) -> None:
    """A misspelt name, if passed over, would select or change more than was meant."""
    names = sorted(known)
    if unknown := [name for name in given if name not in names]:
        raise serializers.ValidationError(
            {name: [f"Unknown. Use: {', '.join(names)}."] for name in unknown[:9]}
        )


class Input(serializers.Serializer):
    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping):
            refuse_unknown(data, self.fields)
        return super().to_internal_value(data)


class Id(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=MAX_ID, **options)


class Probability(serializers.FloatField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=1, **options)


class PartOfSpeech(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_blank=True, help_text="A UniMorph label, such as N, V or ADJ.", **options)

    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(data).upper()


class Versioned(Input):
    version = Id(help_text="The `version` that you read. If it is no longer current, the answer is 409.")
