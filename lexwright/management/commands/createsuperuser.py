from django.contrib.auth.management.commands import createsuperuser

from lexicon.commands import LexwrightCommand


class Command(LexwrightCommand, createsuperuser.Command):
    """Django's own, but it can be the first command of an installation."""
