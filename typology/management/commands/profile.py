from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.db import transaction

from lexicon.commands import LanguageCommand
from lexicon.languages import existing_language, language_or_new
from typology.formats import profile_file
from typology.profiling import load_profile, required_profile


class Command(LanguageCommand):
    help = (
        "Load a profile (features, noun types, cues and entry templates), or save a language's own to a file."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        names = "|".join(profile_file.built_in_names())
        parser.add_argument("profile", nargs="?", metavar=f"{names}|FILE", help="the profile to load")
        super().add_arguments(parser)
        parser.add_argument("--save", type=Path, metavar="FILE", help="write the language's profile here")

    def handle(self, *args: Any, **options: Any) -> str:
        if bool(options["profile"]) == bool(options["save"]):
            raise CommandError("Name a profile to load, or else a file to write with --save.")
        if path := options["save"]:
            language = existing_language(options["language"])
            path.write_text(profile_file.write(required_profile(language)), encoding="utf-8")
            return f"Saved the profile of {language} to {path}."
        source = profile_file.locate(options["profile"])
        profile = profile_file.read(source)
        # A new language is kept only if its profile is.
        with transaction.atomic():
            change = load_profile(language_or_new(options["language"]), None, profile, source.name)
        return (
            f"Loaded {profile}." if change.pk else "Nothing changed: this is the language's profile already."
        )
