from lexicon.models.changes import Change, Revision, Tracked
from lexicon.models.entries import Convention, Entry, GrammarType, Template
from lexicon.models.fields import KeyField
from lexicon.models.languages import Language, Membership, Role
from lexicon.models.lexemes import Comment, Lexeme, WordCount
from lexicon.models.pieces import PiecedFile
from lexicon.models.releases import Release, ReleaseFile
from lexicon.models.review import PENDING, Batch, Decision, Origin, Proposal, Sourced, Verdict
from lexicon.models.tokens import ApiToken

__all__ = [
    "PENDING",
    "ApiToken",
    "Batch",
    "Change",
    "Comment",
    "Convention",
    "Decision",
    "Entry",
    "GrammarType",
    "KeyField",
    "Language",
    "Lexeme",
    "Membership",
    "Origin",
    "PiecedFile",
    "Proposal",
    "Release",
    "ReleaseFile",
    "Revision",
    "Role",
    "Sourced",
    "Template",
    "Tracked",
    "Verdict",
    "WordCount",
]
