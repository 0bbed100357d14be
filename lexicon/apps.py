from django.apps import AppConfig
from django.db.models.signals import pre_migrate


class LexiconConfig(AppConfig):
    name = "lexicon"

    def ready(self) -> None:
        from lexicon.schema import back_up_before_migration

        pre_migrate.connect(back_up_before_migration, sender=self)
