"""Checking that imported words are written in the language's letters.

A file does not say which code page it is in, and a spreadsheet writes `?` for a letter that its own lacks.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import cast

import icu
import regex
from django.dispatch import Signal

from lexicon.changes import models_of, written_models
from lexicon.formats.problems import quoted
from lexicon.formats.source import NAME_THE_ENCODING, UNICODE, Source
from lexicon.models import Change, Comment, Language, Lexeme, Tracked

# Sent with `language`. A receiver returns some of its stored words.
list_words = Signal()

SAMPLED_WORDS = 20_000
SHOWN_WORDS = 6
_ONE_BYTE = (
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "cp1255",
    "cp1256",
    "cp1257",
    "cp1258",
    "cp874",
    "iso8859-2",
    "koi8-r",
)
_SEVERAL_BYTES = ("euc-jp", "cp932", "gb18030", "big5", "cp949")
# An alphabet with more signs than this is not listed whole by anybody.
_MOST_LETTERS = 1000
# A letter, or a symbol that stands against one.
_NOT_ASCII = regex.compile(
    r"(?![\x00-\x7f])(?:\p{L}|(?<=\p{L})[\p{No}\p{S}\p{Cc}]|[\p{No}\p{S}\p{Cc}](?=\p{L}))"
)
_QUESTIONED = regex.compile(r"\?[\p{L}?]|^\p{L}+\?$")


class Alphabet:
    """A language's letters, as ICU and the stored words give them."""

    def __init__(self, language: Language) -> None:
        self.language = language
        words = list(language.lexemes.values_list("lemma", flat=True)[:SAMPLED_WORDS])
        for _, more in list_words.send(Language, language=language):
            words += cast("list[str]", more)
        stored = {letter for letter in set("".join(words).lower()) if letter.isalpha()}
        own, borrowed = _exemplars(language.code)
        self.own = own or stored
        self.letters = own | borrowed | stored | set("ªºµ")

    @property
    def code_pages(self) -> Sequence[str]:
        """Those that can write the language."""
        if len(self.own) > _MOST_LETTERS:
            return _SEVERAL_BYTES
        if not self.own:
            return ("cp1252", *_ONE_BYTE, *_SEVERAL_BYTES)
        return ["cp1252"] if self._fits("cp1252") else [*filter(self._fits, _ONE_BYTE)] or _ONE_BYTE

    def check_decoding(self, source: Source) -> None:
        """Refuse a file whose encoding had to be guessed, unless its words fit the language."""
        if source.named_encoding or source.encoding in UNICODE:
            return
        # Few other files are valid in these, and their signs are too many to list.
        if not 0 < len(self.own) <= _MOST_LETTERS and len("語".encode(source.encoding, "ignore")) > 1:
            return
        strange: dict[str, int] = {}
        for number, line in copy(source).lines():
            for word in regex.split(r"[ \t,;|\"]", line) if not line.isascii() else ():
                if any(not {sign, sign.lower()[0]} & self.letters for sign in _NOT_ASCII.findall(word)):
                    strange.setdefault(word, number)
            if len(strange) >= SHOWN_WORDS:
                break
        if strange:
            words = ", ".join(map(quoted, list(strange)[:SHOWN_WORDS]))
            doubt = "letters that" + (
                f" {self.language} does not use" if self.own else " cannot be checked yet"
            )
            fault = f"its encoding is not UTF-8. Read as {source.encoding}, it has {doubt}: {words}."
            source.refuse(min(strange.values()), f"{fault} {NAME_THE_ENCODING}")

    def lost_letters(self, change: Change, in_code_page: bool) -> Iterator[str]:
        """The words of an import in which a question mark has taken the place of a letter."""
        # Any such word is suspect if the language has letters that the commonest code page lacks.
        at_risk = in_code_page and not self._fits("cp1252")
        for model in written_models([change]) & set(models_of(Tracked)):
            field = "lemma" if model is Lexeme else "text" if hasattr(model, "folded") else ""
            written = model._default_manager.filter(changed_in=change)
            texts = (
                list(written.filter(**{f"{field}__contains": "?"}).values_list(field, flat=True))
                if field
                else []
            )
            earlier = change.revisions.filter(model=model._meta.label).values_list("before", flat=True)
            damaged = (
                {_in_ascii(old) for it in earlier.iterator() if "?" not in (old := it[field])}
                if texts
                else set()
            )
            for text in texts:
                # A gloss may end in a question mark of its own.
                odd = "??" in text if model is Comment else _QUESTIONED.search(text)
                if _in_ascii(text) in damaged or (at_risk and odd):
                    yield text

    def _fits(self, code_page: str) -> bool:
        return all(letter.encode(code_page, "ignore") for letter in self.own)


def _in_ascii(text: str) -> bytes:
    return text.encode("ascii", "replace")


def _exemplars(code: str) -> list[set[str]]:
    """ICU's lists of a language's own letters and of those in its loanwords, or two empty ones."""
    if icu.Locale(code).getLanguage() not in icu.Locale.getAvailableLocales():
        return [set(), set()]
    return [set("".join(icu.LocaleData(code).getExemplarSet(0, kind))) for kind in (0, 1)]
