"""Reviewing suggested noun types, and the entries that the corpora contradict."""

from typing import Any, TypeVar

from django.http import QueryDict

from lexicon.admin.review import Desk, Outcome, serve
from lexicon.entries import preview_entry, retyped_tdl
from lexicon.entry_conventions import Conventions
from lexicon.errors import Refusal
from lexicon.models import Entry, Proposal
from typology.admin.review_choice import Choice
from typology.models import Contradiction, NounProposal, TypeSuggestion
from typology.nouns import NOUN_POS
from typology.profiling import type_table
from typology.queues import ContradictionQueue, TypeQueue
from typology.review import accept_type, current_proposal, keep_entry, mend_entry, reject_type

P = TypeVar("P", bound=NounProposal)

SHOWN_REASONS = 5
SHOWN_LINES = 6
SHOWN_PREPOSITIONS = 4
CHANGING_KEYS = {
    "1 … 9": "Switch a feature on or off",
    "t": "Try the likeliest type that you have not seen",
    "e": "Choose any type by name",
    "p": "Type the bound preposition",
}


class NounDesk(Desk[P]):
    typed = ("pick", "bind")

    def load(self, item: int) -> P | None:
        proposals: Any = self.queue.model._default_manager.filter(pk=item, batch__language=self.language)
        return proposals.select_related("batch__language", "settled_in__user").first()

    def successor(self, item: P) -> Proposal:
        return current_proposal(item)

    def describe(self, item: P, data: QueryDict) -> dict[str, Any]:
        # Here, because it loads NumPy.
        from typology.concordance import evidence_lines

        table = type_table(self.language)
        choice = Choice(table, item, data)
        probabilities = dict(item.features)
        context = {
            "proposal": item,
            "choice": choice,
            "types": table.types,
            "features": [(feature, probabilities.get(feature.name)) for feature in table.features],
            "binds": any(map(table.takes_preposition, table.types)),
            "prepositions": list(
                dict.fromkeys(filter(None, [*item.prepositions[:SHOWN_PREPOSITIONS], choice.preposition]))
            ),
            "reasons": [reason for reason in item.reasons[:SHOWN_REASONS] if round(reason.shift, 2)],
            "lines": evidence_lines(item, SHOWN_LINES),
            "lexeme": self.language.lexemes.filter(lemma=item.lemma, pos=NOUN_POS).first(),
            "odd": any(sign.isdigit() or sign == "." for sign in item.lemma),
            "editable": not item.settled_in_id,
        }
        if choice.takes_preposition and not choice.preposition:
            return context | {"no_tdl": "This type needs a bound preposition. Press p to type it."}
        try:
            return context | {"tdl": choice.type and self.tdl(item, choice.type.name, choice.preposition)}
        except Refusal as refusal:
            return context | {"no_tdl": str(refusal)}

    def tdl(self, item: P, lexical_type: str, preposition: str) -> str:
        raise NotImplementedError

    def shown_choice(self, data: QueryDict) -> tuple[str, str]:
        if not data.get("type"):
            raise Refusal(
                "No type has just these features. Change a feature, or press t for the nearest type."
            )
        return data.get("type", ""), data.get("preposition", "")


class TypeDesk(NounDesk[TypeSuggestion]):
    name = "types"
    title = "Noun review"
    nouns = ("noun", "nouns")
    queue_class = TypeQueue
    bulk = True
    keys = {
        "a": "Accept: write the entry that is shown",
        "r": "Reject the noun: it gets no entry, and is not suggested again",
        **CHANGING_KEYS,
    }

    def tdl(self, item: TypeSuggestion, lexical_type: str, preposition: str) -> str:
        return preview_entry(self.language, item.lemma, lexical_type, preposition)

    def decide(self, item: TypeSuggestion, action: str, data: QueryDict) -> Outcome:
        if action == "accept":
            return self.decided(accept_type(item, self.request.user, *self.shown_choice(data)))
        return self.decided(reject_type(item, self.request.user))

    def rows(self, items: list[int]) -> dict[int, Any]:
        meanings = dict(self.language.noun_types.values_list("name", "meaning"))
        return {
            pk: (row, meanings.get(row.type, "")) for pk, row in self.queue.pending.in_bulk(items).items()
        }


class ContradictionDesk(NounDesk[Contradiction]):
    name = "contradictions"
    title = "Contradicted entries"
    nouns = ("entry", "entries")
    queue_class = ContradictionQueue
    keys = {
        "a": "Accept: give the entry the type that is shown",
        "r": "Reject: keep the entry as it is, and do not ask again",
        **CHANGING_KEYS,
    }

    def load(self, item: int) -> Contradiction | None:
        found = super().load(item)
        return found if found and Entry.objects.filter(pk=found.entry_id).exists() else None

    def describe(self, item: Contradiction, data: QueryDict) -> dict[str, Any]:
        return super().describe(item, data) | {"entry": item.entry}

    def tdl(self, item: Contradiction, lexical_type: str, preposition: str) -> str:
        return retyped_tdl(Conventions(self.language), item.entry, lexical_type, preposition)

    def decide(self, item: Contradiction, action: str, data: QueryDict) -> Outcome:
        if action == "accept":
            return self.decided(mend_entry(item, self.request.user, *self.shown_choice(data)))
        return self.decided(keep_entry(item, self.request.user))

    def rows(self, items: list[int]) -> dict[int, Any]:
        return self.queue.pending.select_related("entry").in_bulk(items)


serve(TypeDesk, "Nouns", 20)
serve(ContradictionDesk, "Contradicted entries", 40)
