from lexicon.models.changes import Change, Revision, Tracked
from lexicon.models.entries import Entry
from lexicon.models.fields import KeyField
from lexicon.models.languages import Language, Membership, Role
from lexicon.models.lexemes import Comment, Lexeme, WordCount
from lexicon.models.review import PENDING, Batch, Decision, Origin, Proposal, Sourced, Verdict

__all__ = [
    "PENDING",
    "Batch",
    "Change",
    "Comment",
    "Decision",
    "Entry",
    "KeyField",
    "Language",
    "Lexeme",
    "Membership",
    "Origin",
    "Proposal",
    "Revision",
    "Role",
    "Sourced",
    "Tracked",
    "Verdict",
    "WordCount",
]
