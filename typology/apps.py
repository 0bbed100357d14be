from importlib import import_module

from django.apps import AppConfig


class TypologyConfig(AppConfig):
    name = "typology"

    def ready(self) -> None:
        import_module("typology.receivers")
