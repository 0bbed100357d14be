import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lexwright.settings")

app = Celery("lexwright", include=["training.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
