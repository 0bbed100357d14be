from importlib import import_module

from django.apps import AppConfig


class ParadigmsConfig(AppConfig):
    name = "paradigms"

    def ready(self) -> None:
        import_module("paradigms.receivers")
