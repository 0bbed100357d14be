from lexicon.models.changes import Change, Reliance, Revision, Tracked, UndoneRows
from lexicon.models.entries import Convention, Entry, GrammarRule, GrammarType, Template
from lexicon.models.fields import KeyField, loose_key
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
    "GrammarRule",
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
    "Reliance",
    "Revision",
    "Role",
    "Sourced",
    "Template",
    "Tracked",
    "UndoneRows",
    "Verdict",
    "WordCount",
    "loose_key",
]
