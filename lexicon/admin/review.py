"""What the review pages share: showing a queue's items one by one or as a list, and stepping through them.

The script sends each step to the server, and gets back the item to show next with a word on what happened.
"""

from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from django import forms
from django.core.cache import cache
from django.http import HttpResponse, HttpResponseBadRequest, JsonResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string

from lexicon.admin.pages import Nav, PageRequest, Section, page
from lexicon.admin.replies import url
from lexicon.admin.review_filters import IdField, PlaceField, SelectionForm
from lexicon.errors import Refusal, Stale
from lexicon.models import Change, Language, Role
from lexicon.queues import Place, Queue
from lexicon.templatetags.workbench import isolated
from lexicon.undo import undo

Item = TypeVar("Item")

PAGE_SIZE = 50
# How long colleagues pass over an item after it was shown. It is a courtesy, and locks nothing.
SEAT_SECONDS = 60


class StepForm(forms.Form):
    action = forms.CharField()
    place = PlaceField()
    change = IdField(required=False)


@dataclass
class Outcome:
    notice: str = ""
    level: str = "success"
    change: int | None = None
    # How many proposals fewer now await review.
    settled: int = 0
    # The other suggestions of the item should be worked out again.
    refill: bool = False


class Desk(Generic[Item]):
    """One kind of review. Its templates are review/NAME.html for an item and review/NAME_rows.html."""

    name: ClassVar[str]
    title: ClassVar[str]
    # What one proposal is called, and several.
    nouns: ClassVar[tuple[str, str]]
    queue_class: ClassVar[type[Queue]]
    # The keys and what they do, for the list that `?` shows.
    keys: ClassVar[dict[str, str]]
    decisions: ClassVar[tuple[str, ...]] = ("accept", "reject")
    bulk: ClassVar[bool] = False
    # On another page, with no queue to move along.
    embedded: ClassVar[bool] = False
    script: ClassVar[str] = "lexwright/review.js"

    def __init__(self, request: PageRequest) -> None:
        self.request = request
        self.language = request.language
        self.filters = SelectionForm(self.queue_class(self.language), request.GET)
        self.queue = self.filters.queue()

    def load(self, item: int) -> Item | None:
        """The item, even if it has been decided."""
        raise NotImplementedError

    def describe(self, item: Item, data: QueryDict) -> dict[str, Any]:
        """The context of the item's template. `data` holds what the reviewer has altered so far."""
        raise NotImplementedError

    def decide(self, item: Item, action: str, data: QueryDict) -> Outcome:
        raise NotImplementedError

    def rows(self, items: list[int]) -> dict[int, Any]:
        """What the list shows of each item."""
        raise NotImplementedError

    def decided(self, change: Change, refill: bool = False) -> Outcome:
        if change.pk is None:
            return Outcome("Nothing needed changing.", "info")
        return Outcome(change.summary, change=change.pk, settled=self._settled_by(change), refill=refill)

    def after(self, place: Place) -> Place | None:
        """The next item that no colleague has open, so that two can share a queue."""
        following = self.queue.following(place)
        while following and cache.get(self._seat(following)) not in (None, self.request.user.pk):
            following = self.queue.following(following)
        return following

    def one_by_one(self) -> HttpResponse:
        place = self.filters.place or self.queue.following(None)
        context = self._frame() | {"item_html": self.fragment(place, QueryDict())}
        return render(self.request, "review/desk.html", context)

    def as_list(self) -> HttpResponse:
        places = self.queue.places(self.filters.place, PAGE_SIZE + 1)
        rows = self.rows([place.item for place in places[:PAGE_SIZE]])
        context = self._frame() | {
            "listing": True,
            "rows": [(str(place), rows[place.item]) for place in places if place.item in rows],
            "further": str(places[PAGE_SIZE - 1]) if len(places) > PAGE_SIZE else "",
            "rows_template": f"review/{self.name}_rows.html",
        }
        return render(self.request, "review/list.html", context)

    def step(self) -> HttpResponse:
        deciding = self.request.method == "POST"
        data = self.request.POST if deciding else self.request.GET
        form = StepForm(data)
        if not form.is_valid():
            return HttpResponseBadRequest("A step names an action and a place.")
        action, place = form.cleaned_data["action"], form.cleaned_data["place"]
        outcome, following = Outcome(), place
        try:
            if not deciding:
                following = self.after(place) if action == "skip" else place
            elif action == "undo":
                outcome = self._undo(form.cleaned_data["change"])
            else:
                outcome = self._decide(place, action, data)
                if outcome.settled and not self._awaits(place):
                    following, outcome.refill = self.after(place), False
        except Refusal as refusal:
            outcome = Outcome(str(refusal), "error")
        altered = data if following == place and action != "undo" else QueryDict()
        markup = {"notice": isolated(outcome.notice), "html": self.fragment(following, altered)}
        return JsonResponse(vars(outcome) | markup)

    def fragment(self, place: Place | None, data: QueryDict) -> str:
        while place:
            if (item := self.load(place.item)) is not None:
                if self.request.role >= Role.LEXICOGRAPHER and not self.embedded:
                    cache.set(self._seat(place), self.request.user.pk, SEAT_SECONDS)
                context = self.describe(item, data) | {"desk": self, "place": str(place)}
                return render_to_string(f"review/{self.name}.html", context, self.request)
            place, data = self.after(place), QueryDict()
        context = {"desk": self, "left": self.queue.following(None), "others": self.queue.pending.exists()}
        return render_to_string("review/finished.html", context, self.request)

    @property
    def urls(self) -> dict[str, str]:
        pages = {"desk": "", "list": "_list", "step": "_step"}
        return {
            name: url(f"review_{self.name}{suffix}", self.language, **self.filters.query)
            for name, suffix in pages.items()
        }

    def _frame(self) -> dict[str, Any]:
        return {"title": self.title, "desk": self, "waiting": self.queue.selected.count()}

    def _decide(self, place: Place, action: str, data: QueryDict) -> Outcome:
        if action not in self.decisions:
            raise Refusal(f"The decisions are: {', '.join(self.decisions)}.")
        item = self.load(place.item)
        if item is None:
            raise Stale("That was replaced or deleted since you opened it. Nothing was changed.")
        return self.decide(item, action, data)

    def _undo(self, pk: int | None) -> Outcome:
        single = [Change.Action.REVIEW, Change.Action.EDIT]
        change = self.language.changes.filter(pk=pk or 0, user=self.request.user, action__in=single).first()
        if change is None:
            raise Refusal("That is not a decision of yours. Other changes are undone from the history.")
        reopened = self._settled_by(change)
        return Outcome(undo(change, self.request.user).summary, "info", settled=-reopened)

    def _seat(self, place: Place) -> str:
        return f"review:{self.name}:{place.item}"

    def _awaits(self, place: Place) -> bool:
        return self.queue.pending.filter(**{self.queue.item_field: place.item}).exists()

    def _settled_by(self, change: Change) -> int:
        return self.queue.model._default_manager.filter(settled_in=change).count()


def serve(desk: type[Desk[Any]], label: str, order: int) -> None:
    """Register a desk's three pages, named review_NAME, review_NAME_list and review_NAME_step."""

    def add(suffix: str, method: Any, **options: Any) -> None:
        def view(request: PageRequest, language: Language) -> HttpResponse:
            return method(desk(request))

        view.__name__ = f"review_{desk.name}_{suffix}".rstrip("_")
        page(f"review/{desk.name}/{suffix}".rstrip("/") + "/", get=Role.VIEWER, **options)(view)

    add("", desk.one_by_one, nav=Nav(Section.REVIEW, label, order))
    add("list", desk.as_list)
    add("step", desk.step, post=Role.LEXICOGRAPHER)
