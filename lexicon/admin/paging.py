"""Pages of a log, for `shell/pager.html`."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest

from lexicon.admin.replies import valid
from lexicon.search import Found

PAGE_SIZE = 50


class PageForm(forms.Form):
    after = forms.IntegerField(required=False)


def newest_first(request: HttpRequest, rows: QuerySet[Any]) -> Found[Any]:
    if after := valid(PageForm(request.GET))["after"]:
        rows = rows.filter(pk__lt=after)
    found = list(rows.order_by("-pk")[: PAGE_SIZE + 1])
    return Found(found[:PAGE_SIZE], str(found[-2].pk) if len(found) > PAGE_SIZE else "")
