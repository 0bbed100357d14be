"""When each language is retrained."""

import json
from typing import Any

from django.conf import settings
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django_celery_beat.models import CrontabSchedule, PeriodicTask

from lexicon.models import Language
from training.models import MODEL_KINDS, JobKind, Schedule

NIGHTLY_HOUR = "3"


def crontab(minute: str, hour: str, day_of_week: str = "*") -> CrontabSchedule:
    fields = {"minute": minute, "hour": hour, "day_of_week": day_of_week, "timezone": settings.TIME_ZONE}
    fields |= {"day_of_month": "*", "month_of_year": "*"}
    return CrontabSchedule.objects.filter(**fields).first() or CrontabSchedule.objects.create(**fields)


@receiver(post_save, sender=Language)
def schedule_nightly(instance: Language, created: bool, raw: bool, **signal: Any) -> None:
    if not created or raw:
        return
    for kind in MODEL_KINDS:
        task = PeriodicTask.objects.create(
            name=f"{kind.label}, language {instance.pk}",
            task="training.tasks.retrain",
            args=json.dumps([instance.pk, kind.value]),
            crontab=crontab("0", NIGHTLY_HOUR),
            enabled=kind != JobKind.AUDIT,
        )
        Schedule.objects.create(language=instance, kind=kind, task=task)


@receiver(pre_delete, sender=Language)
def delete_tasks(instance: Language, **signal: Any) -> None:
    PeriodicTask.objects.filter(pk__in=list(instance.schedules.values_list("task", flat=True))).delete()
