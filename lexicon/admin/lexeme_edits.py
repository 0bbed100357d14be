"""Renaming, merging, deleting and commenting on a lexeme."""

from django import forms
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from lexicon import lexemes
from lexicon.admin.fields import VersionForm, pos_field, word_field
from lexicon.admin.pages import PageRequest, page
from lexicon.admin.replies import done, go, refusals_into, valid
from lexicon.changes import check_version
from lexicon.locks import locked
from lexicon.models import Comment, Language, Lexeme, Role
from lexicon.search import Selection, find_lexemes

MERGE_CANDIDATES = 20


class LexemeForm(forms.Form):
    lemma = word_field("Lemma", autofocus=True)
    pos = pos_field("Unclassified")
    homograph = forms.BooleanField(
        label="It is a homograph",
        required=False,
        help_text="Another lexeme has this lemma, but is another word.",
    )


class RenameForm(LexemeForm, VersionForm):
    pass


class MergeForm(VersionForm):
    target = forms.RegexField(r"^[0-9]{1,18}:[0-9]{1,18}$", label="The lexeme to keep")


@page("lexemes/<int:pk>/rename/", get=Role.LEXICOGRAPHER, post=Role.LEXICOGRAPHER)
def rename_lexeme(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    lexeme = get_object_or_404(language.lexemes, pk=pk)
    initial = {"lemma": lexeme.lemma, "pos": lexeme.pos, "version": lexeme.changed_in_id}
    form = RenameForm(request.POST or None, initial=initial)
    if form.is_valid():
        with refusals_into(form):
            done(request, lexemes.edit_lexeme(lexeme, request.user, **form.cleaned_data))
            return go("lexeme", language, pk)
    return render(request, "lexicon/rename.html", {"title": "Rename", "lexeme": lexeme, "form": form})


@page("lexemes/<int:pk>/merge/", get=Role.LEXICOGRAPHER, post=Role.LEXICOGRAPHER)
def merge_lexeme(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    lexeme = get_object_or_404(language.lexemes, pk=pk)
    if request.method == "POST":
        chosen = valid(MergeForm(request.POST))
        target_id, target_version = map(int, chosen["target"].split(":"))
        with locked(language):
            check_version(lexeme, chosen["version"])
            target = get_object_or_404(language.lexemes, pk=target_id)
            check_version(target, target_version)
            change = lexemes.merge_lexemes(lexeme, target, request.user)
        done(request, change)
        return go("lexeme", language, target.pk)
    typed = request.GET.get("q", lexeme.folded[:4])
    found = find_lexemes(language, Selection(typed, lexeme.pos), limit=MERGE_CANDIDATES).rows
    alike = language.lexemes.filter(folded=lexeme.folded, pos=lexeme.pos)[:MERGE_CANDIDATES]
    order = list(dict.fromkeys(other.pk for other in [*alike, *found] if other != lexeme))
    candidates = Lexeme.objects.annotate(form_count=Count("forms")).prefetch_related("entries").in_bulk(order)
    context = {
        "title": "Merge",
        "lexeme": lexeme,
        "typed": typed,
        "candidates": [candidates[pk] for pk in order],
    }
    return render(request, "lexicon/merge.html", context)


@page("lexemes/<int:pk>/delete/", post=Role.LEXICOGRAPHER)
def delete_lexeme(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    lexeme = get_object_or_404(language.lexemes, pk=pk)
    done(request, lexemes.delete_lexeme(lexeme, request.user, **valid(VersionForm(request.POST))))
    return go("lexemes", language)


@page("lexemes/<int:pk>/comment/", post=Role.LEXICOGRAPHER)
def add_comment(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    lexeme = get_object_or_404(language.lexemes, pk=pk)
    done(request, lexemes.add_comment(lexeme, request.user, request.POST.get("text", "")))
    return go("lexeme", language, pk)


@page("comments/<int:pk>/delete/", post=Role.LEXICOGRAPHER)
def delete_comment(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    comment = get_object_or_404(Comment, lexeme__language=language, pk=pk)
    done(request, lexemes.delete_comment(comment, request.user, **valid(VersionForm(request.POST))))
    return go("lexeme", language, comment.lexeme_id)
