"""Renewing PostgreSQL's statistics where bulk work cannot wait for autovacuum to do it."""

from django.db import connection, models

FEW_ROWS = 200
MANY_ROWS = 5000


def analyse_if_grown(model: type[models.Model], added: int) -> None:
    """Autovacuum cannot see a transaction's rows, and plans made for a few rows crawl on many.

    That holds for a table, and for a language that is new to a large table: PostgreSQL would read all of
    the language's rows to look up each chunk of keys.
    """
    if connection.vendor != "postgresql" or added <= FEW_ROWS:
        return
    table = connection.ops.quote_name(model._meta.db_table)
    with connection.cursor() as cursor:
        pages = "pg_relation_size(oid) / current_setting('block_size')::int"
        cursor.execute(
            f"SELECT {pages} > 1.5 * relpages, pg_stat_get_xact_tuples_inserted(oid) "
            "FROM pg_class WHERE oid = %s::regclass",
            [table],
        )
        grown, so_far = cursor.fetchone()
        doubled = so_far >= MANY_ROWS and so_far.bit_length() > (so_far - added).bit_length()
        if grown or (doubled and _is_keyed_by_language(model)):
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {table}")


def analyse_if_many_pending(model: type[models.Model], pending: int) -> None:
    """For proposals that have just come up for review.

    If its statistics have none pending, PostgreSQL takes the queues' indexes for empty, and reads one of
    them whole for each decision. This waits its turn, as a running autovacuum may still see none.
    """
    if connection.vendor == "postgresql" and pending >= MANY_ROWS:
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {connection.ops.quote_name(model._meta.db_table)}")


def _is_keyed_by_language(model: type[models.Model]) -> bool:
    return any("language" in getattr(constraint, "fields", ()) for constraint in model._meta.constraints)
