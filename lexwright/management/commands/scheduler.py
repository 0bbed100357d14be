from typing import Any

from lexicon.commands import LexwrightCommand
from lexwright.celery import app
from training.jobs import recover_jobs


class Command(LexwrightCommand):
    help = "Start scheduled retraining, and recover lost jobs. An installation needs one."

    def handle(self, *args: Any, **options: Any) -> None:
        recover_jobs()
        app.Beat(quiet=True, redirect_stdouts=False).run()
