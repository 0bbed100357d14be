"""Who has which item of a queue open, so that colleagues pass over it. It locks nothing."""

from contextlib import suppress

from django.contrib.auth.models import User
from django.core.cache import caches

from lexicon.locks import file_lock

CLAIM_SECONDS = 300


class Claims:
    """One reviewer's claim in one queue. It is kept in the cache that every web process shares."""

    def __init__(self, queue: str, user: User) -> None:
        self._cache, self._queue, self._user = caches["jobs"], queue, user.pk
        self._own = f"claim-of-{user.pk}-{queue}"

    def take(self, item: int) -> bool:
        """Claim an item in place of the last. False if a colleague has it."""
        key = f"claim-{self._queue}-{item}"
        # The cache in files does not add atomically. On a full disk, review goes on without claims.
        with suppress(OSError), file_lock("claims"):
            holder = self._cache.get(key)
            if holder == self._user:
                return True
            if holder or not self._cache.add(key, self._user, CLAIM_SECONDS):
                return False
            self.release()
            self._cache.set(self._own, key, CLAIM_SECONDS)
        return True

    def release(self, item: int | None = None) -> None:
        """Give up the claim or, if an item is named, only a claim to that."""
        key = self._cache.get(self._own)
        if key and (item is None or key.endswith(f"-{item}")):
            self._cache.delete_many([key, self._own])
