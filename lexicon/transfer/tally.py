"""Things that happen many times in a transfer, each told once."""

from collections import Counter


class Tally:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, str] = {}

    def add(self, what: str, example: str, count: int = 1) -> None:
        self._counts[what] += count
        self._examples.setdefault(what, example)

    def lines(self) -> list[str]:
        return [
            f"{what}: {count:,}, {'namely' if count == 1 else 'such as'} {self._examples[what]}"
            for what, count in self._counts.items()
        ]
