"""Filters of the review pages."""

import math

from django import template

register = template.Library()


@register.filter
def sureness(probability: float) -> str:
    """Rounded down, so that nothing looks surer than it is: 0.9996 is 99.9%."""
    tenths = min(999, math.floor(round(probability * 1000, 6)))
    if tenths < 10:
        return "<1%"
    return f"{tenths / 10:g}%" if tenths > 990 else f"{tenths // 10}%"


@register.filter
def points(shift: float) -> str:
    """A change of probability in percentage points: -0.123 is −12."""
    return f"{round(shift * 100):+d}".replace("-", "−")
