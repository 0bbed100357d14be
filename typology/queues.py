"""The queue of nouns with a suggested type, and that of entries which the corpora contradict."""

from lexicon.models import Batch
from lexicon.queues import Order, Queue
from typology.models import Contradiction, TypeSuggestion


class TypeQueue(Queue):
    model = TypeSuggestion
    kind = Batch.Kind.TYPES
    orders = {
        "commonest": Order("Commonest first", "frequency", descending=True),
        "rarest": Order("Rarest first", "frequency"),
        "surest": Order("Surest first", "confidence", descending=True),
        "least-sure": Order("Least sure first", "confidence"),
    }


class ContradictionQueue(Queue):
    model = Contradiction
    kind = Batch.Kind.CONTRADICTIONS
    orders = TypeQueue.orders
