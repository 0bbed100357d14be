"""Saying in plain words why the database or the disk failed."""

import errno

from django.db import InterfaceError, OperationalError

BUSY = "The database is busy with other work. Nothing was saved. Try again in a moment."
FULL = "There is no room left on the disk. Nothing was saved. Free some, then try again."


def _code(error: BaseException) -> object:
    source = error.__cause__ or error
    codes = (getattr(source, name, None) for name in ("errno", "sqlite_errorname", "sqlstate"))
    return next(filter(None, codes), None)


def is_busy(error: BaseException) -> bool:
    # PostgreSQL's are lock_not_available, query_canceled and deadlock_detected.
    return _code(error) in ("55P03", "57014", "40P01") or str(_code(error)).startswith("SQLITE_BUSY")


def plain_cause(error: BaseException) -> str | None:
    """The cause of an error that lies with the machine, or None for a fault in Lexwright."""
    if is_busy(error):
        return BUSY
    if _code(error) in (errno.ENOSPC, errno.EDQUOT, "SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", "53100"):
        return FULL
    if isinstance(error, MemoryError):
        return "The machine ran out of memory."
    if isinstance(error, OperationalError | InterfaceError):
        return f"The database could not be used ({str(error).strip().splitlines()[0]}). Try again."
    return None
