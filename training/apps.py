from importlib import import_module
from typing import Any

from django.apps import AppConfig
from django.core.management import call_command
from django.db.models.signals import post_migrate


def create_pulse_table(**signal: Any) -> None:
    call_command("createcachetable", verbosity=0)


class TrainingConfig(AppConfig):
    name = "training"

    def ready(self) -> None:
        import_module("training.mass_nouns")
        import_module("training.schedules")
        post_migrate.connect(create_pulse_table, sender=self)
