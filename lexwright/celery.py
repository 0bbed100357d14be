import os
import sys

from celery import Celery
from celery.signals import setup_logging

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lexwright.settings")
# The checks load every page, which a worker never serves.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

# Celery puts the current folder first on the path, where a user's training.py would stand in for ours.
_path = sys.path.copy()
app = Celery("lexwright", include=["training.tasks"])
sys.path[:] = _path
app.config_from_object("django.conf:settings", namespace="CELERY")


@setup_logging.connect
def keep_django_logging(**signal: object) -> None:
    """Celery leaves logging alone when anything answers this signal."""
