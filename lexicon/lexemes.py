"""Adding, editing, merging and deleting lexemes."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.dispatch import Signal

from lexicon.bulk import chunks
from lexicon.changes import (
    check_version,
    create_rows,
    delete_rows,
    record,
    save_row,
    tracked_references,
    update_rows,
)
from lexicon.entry_comments import hand_on_comments
from lexicon.errors import Refusal
from lexicon.models import Change, Comment, Language, Lexeme, Revision
from lexicon.parts_of_speech import NAMES, clean_pos
from lexicon.text import clean_word, fold, fold_words, sort_key

MAX_COMMENT_LENGTH = 10_000

# Sent with `change`, `duplicate` and `target` before rows move. Receivers delete what would be doubled.
merging = Signal()
# Sent with `change` and `lexeme` when it has a new part of speech.
reclassed = Signal()


class LexemeKey(NamedTuple):
    lemma: str
    pos: str
    homograph: int = 1


def lexeme_ids(change: Change, keys: Iterable[LexemeKey]) -> dict[LexemeKey, int]:
    """The id of each lexeme, creating those that are new. Lemmas must be clean already."""
    language = change.language
    ids: dict[LexemeKey, int] = {}

    def look_up(wanted: list[LexemeKey]) -> list[LexemeKey]:
        rows = language.lexemes.filter(lemma__in={key.lemma for key in wanted})
        found = {row[1:]: row[0] for row in rows.values_list("pk", "lemma", "pos", "homograph")}
        ids.update((key, found[key]) for key in wanted if key in found)
        return [key for key in wanted if key not in found]

    for chunk in chunks(dict.fromkeys(keys)):
        new = look_up(chunk)
        if new and _classify_bare(change, new):
            new = look_up(new)
        if new:
            create_rows(
                change,
                Lexeme,
                ["lemma", "pos", "homograph", "folded", "sort_key"],
                ((*key, fold(key.lemma), sort_key(language.code, key.lemma)) for key in new),
                language=language.pk,
            )
            look_up(new)
    return ids


def bare_unclassified(language: Language) -> QuerySet[Lexeme]:
    """The lexemes that are no more than a word in a list, perhaps with a gloss."""
    parts: list[Any] = [model for model, _ in tracked_references(Lexeme) if model is not Comment]
    return language.lexemes.filter(
        *(~Exists(it._default_manager.filter(lexeme=OuterRef("pk"))) for it in parts), pos=""
    )


def _classify_bare(change: Change, new: list[LexemeKey]) -> bool:
    """Let such a lexeme take the class that its lemma now comes with, in place of getting a twin."""
    if not change.language.lexemes.filter(pos="").exists():
        return False
    classes = {(key.lemma, key.homograph): key.pos for key in reversed(new) if key.pos}
    bare = bare_unclassified(change.language).filter(lemma__in={lemma for lemma, _ in classes})
    by_pos = defaultdict(list)
    for pk, lemma, homograph in bare.values_list("pk", "lemma", "homograph"):
        if pos := classes.get((lemma, homograph)):
            by_pos[pos].append(pk)
    for pos, ids in by_pos.items():
        update_rows(change, Lexeme.objects.filter(pk__in=ids), pos=pos)
    return bool(by_pos)


def name_lexeme(change: Change, lexeme: Lexeme, lemma: str, pos: str, homograph: bool = False) -> None:
    """Save the lexeme under this lemma. It may share it with another only as a declared homograph."""
    lemma, pos = clean_word(lemma), clean_pos(pos)
    if lexeme.pk and (lemma, pos) == (lexeme.lemma, lexeme.pos):
        return
    namesakes = change.language.lexemes.filter(lemma=lemma, pos=pos)
    last = namesakes.aggregate(last=Max("homograph"))["last"] or 0
    if last and not homograph:
        raise Refusal(f"There is already a {NAMES.get(pos, 'lexeme')} “{lemma}”. Is this one a homograph?")
    moved = lexeme.pk and pos != lexeme.pos
    lexeme.lemma, lexeme.pos, lexeme.homograph = lemma, pos, last + 1
    lexeme.folded, lexeme.sort_key = fold(lemma), sort_key(change.language.code, lemma)
    save_row(change, lexeme)
    if moved:
        reclassed.send(Lexeme, change=change, lexeme=lexeme)


def add_lexeme(
    language: Language, user: User | None, lemma: str, pos: str, homograph: bool = False
) -> Lexeme:
    lexeme = Lexeme(language=language)
    with record(language, user, Change.Action.EDIT) as change:
        name_lexeme(change, lexeme, lemma, pos, homograph)
        change.summary, change.lexeme_id = f"Added {lexeme}", lexeme.pk
    return lexeme


def edit_lexeme(
    lexeme: Lexeme, user: User | None, version: int, lemma: str, pos: str, homograph: bool = False
) -> Change:
    with record(lexeme.language, user, Change.Action.EDIT, lexeme=lexeme) as change:
        check_version(lexeme, version)
        before = f"{lexeme} {lexeme.pos}".strip()
        name_lexeme(change, lexeme, lemma, pos, homograph)
        change.summary = f"Changed {before} to {lexeme} {lexeme.pos}".strip()
    return change


def delete_lexeme(lexeme: Lexeme, user: User | None, version: int) -> Change:
    with record(lexeme.language, user, Change.Action.EDIT, f"Deleted {lexeme}", lexeme=lexeme) as change:
        check_version(lexeme, version)
        hand_on_comments(change, list(lexeme.entries.all()))
        delete_rows(change, Lexeme.objects.filter(pk=lexeme.pk))
    return change


def merge_lexemes(duplicate: Lexeme, target: Lexeme, user: User | None) -> Change:
    """Give the duplicate's forms, entries, comments and decisions to the target, and delete it."""
    summary = f"Merged {duplicate} into {target}"
    with record(target.language, user, Change.Action.EDIT, summary, lexeme=target) as change:
        for lexeme in (duplicate, target):
            check_version(lexeme, lexeme.changed_in_id)
        if duplicate == target or duplicate.language_id != target.language_id:
            raise Refusal("Choose another lexeme of the same language to merge with.")
        if duplicate.pos != target.pos:
            raise Refusal(f"{duplicate} and {target} differ in part of speech. Change one of them first.")
        merging.send(Lexeme, change=change, duplicate=duplicate, target=target)
        for model, key in tracked_references(Lexeme):
            update_rows(change, model._default_manager.filter(**{key: duplicate}), **{key: target})
        delete_rows(change, Lexeme.objects.filter(pk=duplicate.pk))
    return change


def add_comment(lexeme: Lexeme, user: User | None, text: str) -> Change:
    if not 0 < len(text.strip()) <= MAX_COMMENT_LENGTH:
        raise Refusal(f"A comment needs some text, and at most {MAX_COMMENT_LENGTH:,} characters.")
    with record(lexeme.language, user, Change.Action.EDIT, f"Commented on {lexeme}", lexeme=lexeme) as change:
        check_version(lexeme, lexeme.changed_in_id)
        save_row(change, Comment(lexeme=lexeme, text=text.strip(), folded=fold_words(text)))
    return change


def delete_comment(comment: Comment, user: User | None, version: int) -> Change:
    lexeme = comment.lexeme
    with record(
        lexeme.language, user, Change.Action.EDIT, f"Deleted a comment on {lexeme}", lexeme=lexeme
    ) as change:
        check_version(comment, version)
        delete_rows(change, Comment.objects.filter(pk=comment.pk))
    return change


def latest_remarks(lexeme_ids: Iterable[int]) -> dict[int, dict[str, str]]:
    """For each lexeme that has any, the last text that a sheet gave it under each heading."""
    remarks: dict[int, dict[str, str]] = {}
    comments = Comment.objects.filter(lexeme__in=lexeme_ids).exclude(heading="").order_by("pk")
    for lexeme, heading, text in comments.values_list("lexeme", "heading", "text"):
        remarks.setdefault(lexeme, {})[heading] = text
    return remarks


def history(lexeme: Lexeme) -> QuerySet[Change]:
    """Every change that touched the lexeme or anything of it, newest first."""
    revisions = Revision.objects.filter(lexeme_id=lexeme.pk)
    ids = {lexeme.created_in_id, *revisions.values_list("change", flat=True)}
    ids.update(revisions.values_list("previous", flat=True))
    for model, key in tracked_references(Lexeme):
        ids.update(model._default_manager.filter(**{key: lexeme}).values_list("changed_in", flat=True))
    touched = Change.objects.filter(Q(pk__in=ids) | Q(lexeme_id=lexeme.pk))
    return touched.select_related("user").order_by("-pk")
