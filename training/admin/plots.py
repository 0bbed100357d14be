"""Laying out percentages over time, for `training/plot.html` to draw as SVG."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.utils.timezone import localtime

from training.overview import Point

LEFT, RIGHT, TOP, BOTTOM = 44, 468, 10, 150
_INSET = 14


class Mark(NamedTuple):
    x: int
    y: int
    at: datetime
    value: float

    # A template is slow to write out numbers and dates, and a year has 365 marks.
    @property
    def position(self) -> str:
        return f"{self.x},{self.y}"

    @property
    def day(self) -> str:
        return f"{localtime(self.at):%-d %b %Y}"


@dataclass(frozen=True)
class Plot:
    series: list[tuple[str, list[Mark]]]
    gridlines: list[tuple[int, int]]
    first: datetime
    last: datetime


def plot(series: dict[str, list[Point]]) -> Plot | None:
    points = [point for line in series.values() for point in line]
    if not points:
        return None
    first, last = min(points)[0], max(points)[0]
    floor = next(floor for floor in (80, 60, 0) if floor <= min(value for _, value in points))

    def x(at: datetime) -> int:
        along = (at - first) / (last - first) if last > first else 0.5
        return round(LEFT + _INSET + along * (RIGHT - LEFT - 2 * _INSET))

    def y(value: float) -> int:
        return round(BOTTOM - (value - floor) / (100 - floor) * (BOTTOM - TOP))

    return Plot(
        [(name, [Mark(x(at), y(value), at, value) for at, value in line]) for name, line in series.items()],
        [(value, y(value)) for value in range(floor, 101, (100 - floor) // 4)],
        first,
        last,
    )
