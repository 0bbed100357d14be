"""Time the slowest answers that a real `lexwright serve` gives while it imports 600,000 forms.

    LEXWRIGHT_HOME=/tmp/large python benchmarks/waiting.py

It works on the lexicon of large_lexicon.py, and changes it. Ten people write to the language of the import.
"""

import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from threading import Event
from urllib.error import HTTPError
from urllib.request import urlopen

# First, because it sets Django up.
from large_lexicon import CODE, USER

# isort: split
from django.contrib.auth.models import User
from served import REVIEWERS, Visitor, serving, timed

from lexicon.languages import language_or_new
from lexicon.lexemes import add_lexeme
from lexicon.models import Membership, Role

OTHER = "pt"
LEXEMES, CELLS = 60_000, 10
PAUSE = 0.5


def repeat(request: Callable[[], object], done: Event) -> list[tuple[float, int]]:
    """The seconds and the status of each answer."""
    answers = []
    while not done.wait(PAUSE):
        start, status = time.perf_counter(), 200
        try:
            request()
        except HTTPError as error:
            status = error.code
        answers.append((time.perf_counter() - start, status))
    return answers


def main() -> None:
    user, other = User.objects.get(username=USER), language_or_new(OTHER)
    Membership.objects.create(user=user, language=other, role=Role.MANAGER)
    own, foreign = language_or_new(CODE).lexemes.earliest("pk"), add_lexeme(other, user, "mesa", "N")
    rows = (f"w{n}\tw{n}-{cell}\tADJ;LGSPEC{cell}\n" for n in range(LEXEMES) for cell in range(CELLS))
    file, done = BytesIO("".join(rows).encode()), Event()
    file.name = "forms.tsv"
    with serving() as port, ThreadPoolExecutor(2 * REVIEWERS) as pool:
        visitor = Visitor(port, user)
        comment = partial(visitor.rest, "comments")
        requests = {
            "health": [lambda: urlopen(f"{visitor.root}/health/ready").read()],
            "reading a queue": [partial(visitor.admin, "review/forms/")],
            "reading another language": [partial(visitor.rest, "lexemes", code=OTHER)],
            "writing to another": [partial(comment, {"lexeme": foreign.pk, "text": "a"}, OTHER)],
            "writing to this one": [partial(comment, {"lexeme": own.pk, "text": "a"})] * REVIEWERS,
        }
        for request, *_ in requests.values():
            request()
        running = {name: [pool.submit(repeat, it, done) for it in sent] for name, sent in requests.items()}
        try:
            with timed("the import"):
                visitor.rest("imports", {"file": file})
        finally:
            done.set()
        for name, futures in running.items():
            seconds, statuses = zip(*(answer for it in futures for answer in it.result()), strict=True)
            print(f"{max(seconds):8.3f} s  {name}: {dict(Counter(statuses))}")


if __name__ == "__main__":
    main()
