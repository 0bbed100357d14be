from datetime import datetime

import regex
from django import template
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.utils import timezone
from django.utils.html import format_html, format_html_join

from lexicon.parts_of_speech import NAMES

register = template.Library()

_RIGHT_TO_LEFT = regex.compile(
    r"([\p{bc=R}\p{bc=AL}](?:[\p{bc=NSM}\p{bc=BN} -]*[\p{bc=R}\p{bc=AL}])*\p{bc=NSM}*)"
)


@register.filter
def when(moment: datetime) -> str:
    """“3 hours ago” within a day, and the date after that."""
    local = timezone.localtime(moment)
    recent = (timezone.now() - moment).days == 0
    shown = naturaltime(moment) if recent else f"{local.day} {local:%b %Y}"
    return format_html(
        '<time datetime="{}" title="{}">{}</time>', local.isoformat(), f"{local:%F %R %Z}", shown
    )


@register.filter
def pos_name(label: str) -> str:
    return NAMES.get(label, label or "unclassified")


@register.filter
def lasting(start: datetime, end: datetime) -> str:
    minutes, seconds = divmod(max(1, round((end - start).total_seconds())), 60)
    return f"{minutes} min {seconds} s" if minutes else f"{seconds} s"


@register.filter
def isolated(sentence: object) -> str:
    """An English sentence whose right-to-left words stay in their places: “old → new” must not flip."""
    pieces = _RIGHT_TO_LEFT.split(str(sentence))
    return format_html_join("", "{}{}", zip(pieces[::2], [*map(_bdi, pieces[1::2]), ""], strict=True))


def _bdi(words: str) -> str:
    return format_html("<bdi>{}</bdi>", words)
