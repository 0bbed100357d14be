"""Giving unclassified lexemes the part of speech that a new profile gives their entries' types."""

from collections import Counter, defaultdict
from collections.abc import Collection

from lexicon.bulk import chunks
from lexicon.changes import delete_rows, tracked_references, update_rows
from lexicon.entry_conventions import Conventions
from lexicon.lexemes import LexemeKey, bare_unclassified, lexeme_ids
from lexicon.models import Change, Comment, Decision, Entry, Lexeme


def classify_by_entries(change: Change) -> None:
    """Split a lexeme whose entries are of several classes, and join one to its namesake of that class."""
    language, conventions = change.language, Conventions(change.language)
    for chunk in chunks(language.lexemes.filter(pos="").values_list("pk", flat=True)):
        moving = defaultdict(list)
        rows = Entry.objects.filter(lexeme__in=chunk).values_list(
            "pk", "type", "lexeme__lemma", "lexeme__homograph", "lexeme"
        )
        for pk, lexical_type, lemma, homograph, lexeme in rows:
            moving[lexeme, LexemeKey(lemma, conventions.pos_of_type(lexical_type), homograph)].append(pk)
        _reclass_whole(change, moving)
        targets = lexeme_ids(change, (key for _, key in moving if key.pos))
        moved = {lexeme: targets[key] for lexeme, key in moving if key.pos and targets[key] != lexeme}
        for (lexeme, key), entries in moving.items():
            if key.pos and targets[key] != lexeme:
                update_rows(change, Entry.objects.filter(pk__in=entries), lexeme=targets[key])
        emptied = list(bare_unclassified(language).filter(pk__in=moved).values_list("pk", flat=True))
        for lexeme in set(Comment.objects.filter(lexeme__in=emptied).values_list("lexeme", flat=True)):
            update_rows(change, Comment.objects.filter(lexeme=lexeme), lexeme=moved[lexeme])
        delete_rows(change, Lexeme.objects.filter(pk__in=emptied))


def _reclass_whole(change: Change, moving: Collection[tuple[int, LexemeKey]]) -> None:
    """Let a lexeme keep its id and its history where it can. One with forms stays with its cells."""
    lemmas, classes = {key.lemma for _, key in moving}, Counter(lexeme for lexeme, _ in moving)
    taken = set(change.language.lexemes.filter(lemma__in=lemmas).values_list(*LexemeKey._fields))
    inflected = {
        lexeme
        for model, key in tracked_references(Lexeme)
        if model not in (Entry, Comment, Decision)
        for lexeme in model._default_manager.filter(**{f"{key}__in": classes}).values_list(key, flat=True)
    }
    by_pos = defaultdict(list)
    for lexeme, key in moving:
        if classes[lexeme] == 1 and key not in taken and lexeme not in inflected:
            by_pos[key.pos].append(lexeme)
    for pos, ids in by_pos.items():
        update_rows(change, Lexeme.objects.filter(pk__in=ids), pos=pos)
