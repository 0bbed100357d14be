"""Work that may be long, and so runs as a job: undoing, accepting in bulk and freezing a release."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.api import history, releases
from lexicon.api.inputs import Input
from lexicon.releases import MAX_NOTES_LENGTH, check_name
from lexicon.undo import is_large, undo
from training.api.jobs import QUEUED, queued
from training.jobs import queue_job
from training.models import JobKind


class Changes(history.Changes):
    @extend_schema(request=None, responses={200: history.ChangeSerializer, **QUEUED})
    @action(["POST"], detail=True)
    def undo(self, request: Request, **path: str) -> Response:
        """Take a change back. Lexicographers undo their own, and managers anybody's.

        A large change is undone by a job, and any other at once.
        """
        change = self.get_object()
        if is_large(change):
            return queued(request, queue_job(self.language, JobKind.UNDO, self.user, change=change.pk))
        return history.changed(undo(change, self.user))


class NewRelease(Input):
    name = serializers.CharField()
    notes = serializers.CharField(default="", allow_blank=True, max_length=MAX_NOTES_LENGTH)


class Releases(releases.Releases):
    @extend_schema(request=NewRelease, responses=QUEUED)
    def create(self, request: Request, **path: str) -> Response:
        """Freeze a release. For managers."""
        release = self.body(NewRelease)
        check_name(release["name"])
        return queued(request, queue_job(self.language, JobKind.RELEASE, self.user, **release))
