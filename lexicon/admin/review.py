"""What the review pages share: showing a queue's items one by one or as a list, and stepping through them.

The script sends each step to the server, and gets back the item to show next with a word on what happened.
"""

from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar, cast
from urllib.parse import urlencode

from django import forms
from django.core.cache import caches
from django.http import HttpResponse, HttpResponseBadRequest, JsonResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string

from lexicon.admin.pages import Nav, PageRequest, Section, page
from lexicon.admin.replies import url
from lexicon.admin.review_filters import IdField, PlaceField, SelectionForm
from lexicon.claims import Claims
from lexicon.errors import Refusal, Stale
from lexicon.models import Change, Language, Proposal, Role
from lexicon.queues import Place, Queue
from lexicon.templatetags.workbench import isolated
from lexicon.undo import undo

Item = TypeVar("Item")

PAGE_SIZE = 50
RECEIPT_SECONDS = 3600


class StepForm(forms.Form):
    action = forms.CharField()
    place = PlaceField()
    change = IdField(required=False)
    # Made up by the script, which can undo a decision by it even if the reply was lost.
    receipt = forms.SlugField(required=False, max_length=40)
    stay = forms.BooleanField(required=False)


@dataclass
class Outcome:
    notice: str = ""
    level: str = "success"
    change: int | None = None
    # How many proposals fewer now await review.
    settled: int = 0
    # The reviewer is not done with the item, even if nothing of it is pending.
    stay: bool = False
    # Its empty cells should be filled.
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
    # The fields that the editor fills in.
    typed: ClassVar[tuple[str, ...]] = ()
    bulk: ClassVar[bool] = False
    # On another page, with no queue to move along.
    embedded: ClassVar[bool] = False
    script: ClassVar[str] = "lexwright/review.js"

    def __init__(self, request: PageRequest) -> None:
        self.request = request
        self.language = request.language
        self.filters = SelectionForm(self.queue_class(self.language), request.GET)
        self.queue = self.filters.queue()
        self.claims = Claims(f"{self.language.pk}-{self.name}", request.user)

    def load(self, item: int) -> Item | None:
        """The item, even if it has been decided."""
        raise NotImplementedError

    def successor(self, item: Item) -> Proposal | None:
        """For an item that is one proposal, the one that a later run has put in its place."""
        return None

    def describe(self, item: Item, data: QueryDict) -> dict[str, Any]:
        """The context of the item's template. `data` holds what the reviewer has altered so far."""
        raise NotImplementedError

    def decide(self, item: Item, action: str, data: QueryDict) -> Outcome:
        raise NotImplementedError

    def rows(self, items: list[int]) -> dict[int, Any]:
        """What the list shows of each item."""
        raise NotImplementedError

    def decided(self, change: Change) -> Outcome:
        return (
            Outcome(change.summary, change=change.pk)
            if change.pk
            else Outcome("Nothing needed changing.", "info")
        )

    def after(self, place: Place | None) -> Place | None:
        """Claim the next item that no colleague has open, so that two can share a queue."""
        following = self.queue.following(place)
        while following and not self._claim(following):
            following = self.queue.following(following)
        return following

    def one_by_one(self) -> HttpResponse:
        place = self._relocated(self.filters.place) if self.filters.place else self.after(None)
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
        asked = form.cleaned_data
        action, place = asked["action"], self._relocated(asked["place"])
        if action == "leave":
            self.claims.release(place.item)
            return HttpResponse(status=204)
        outcome, following, awaiting = Outcome(), cast("Place | None", place), self._awaiting(place)
        try:
            if not deciding:
                following = self.after(place) if action == "skip" else place
            elif action == "undo":
                outcome = self._undo(asked["change"] or caches["jobs"].get(self._receipt(asked["receipt"])))
                outcome.settled = awaiting - self._awaiting(place)
            else:
                outcome = self._decide(place, action, data)
                outcome.settled = awaiting - self._awaiting(place)
                if asked["receipt"]:
                    caches["jobs"].set(self._receipt(asked["receipt"]), outcome.change, RECEIPT_SECONDS)
                if outcome.settled == awaiting > 0 and not (outcome.stay or asked["stay"]):
                    following = self.after(place)
            html = self.fragment(following, data if following == place and action != "undo" else QueryDict())
        except Refusal as refusal:
            outcome = Outcome(str(refusal), "error")
            # Less what was just typed, which may be what is refused.
            html = self.fragment(
                place, QueryDict(urlencode({name: data[name] for name in data if name not in self.typed}))
            )
        return JsonResponse(vars(outcome) | {"notice": isolated(outcome.notice), "html": html})

    def fragment(self, place: Place | None, data: QueryDict) -> str:
        while place:
            if (item := self.load(place.item)) is not None:
                self._claim(place)
                context = self.describe(item, data) | {"desk": self, "place": str(place)}
                return render_to_string(f"review/{self.name}.html", context, self.request)
            place, data = self.after(place), QueryDict()
        self.claims.release()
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
        if pk is None:
            return Outcome("That step was not saved, so there is nothing to undo.", "info")
        single = [Change.Action.REVIEW, Change.Action.EDIT]
        change = self.language.changes.filter(pk=pk, user=self.request.user, action__in=single).first()
        if change is None:
            raise Refusal("That is not a decision of yours. Other changes are undone from the history.")
        # The reply to an earlier try may have been lost.
        return Outcome(str(change.undone_in or undo(change, self.request.user)), "info")

    def _receipt(self, receipt: str) -> str:
        return f"receipt-{self.request.user.pk}-{receipt}"

    def _claim(self, place: Place) -> bool:
        return self.request.role < Role.LEXICOGRAPHER or self.embedded or self.claims.take(place.item)

    def _awaiting(self, place: Place) -> int:
        return self.queue.pending.filter(**{self.queue.item_field: place.item}).count()

    def _relocated(self, place: Place) -> Place:
        """The same item's place in the queue of a run that has ended meanwhile."""
        item = self.load(place.item) if self.queue.item_field == "pk" and not self._awaiting(place) else None
        now = item and self.successor(item)
        return (
            Place(place.pos, getattr(now, self.queue.order.field), now.pk)
            if now and now.pk != place.item
            else place
        )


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
