"""Work that may be long, and so runs as a job: undoing, accepting in bulk and freezing a release."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.api import history, releases
from lexicon.api.inputs import Input
from lexicon.models import Change
from lexicon.undo import undo
from training.api.jobs import QUEUED, queued
from training.jobs import queue_job
from training.models import JobKind


class Changes(history.Changes):
    @extend_schema(request=None, responses={200: history.ChangeSerializer, **QUEUED})
    @action(["POST"], detail=True)
    def undo(self, request: Request, **path: str) -> Response:
        """Take a change back. Lexicographers undo their own, and managers anybody's.

        An import or a bulk accept is undone by a job, and anything else at once.
        """
        change = self.get_object()
        if change.action in (Change.Action.IMPORT, Change.Action.BULK_ACCEPT):
            return queued(request, queue_job(self.language, JobKind.UNDO, self.user, change=change.pk))
        return history.changed(undo(change, self.user))


class NewRelease(Input):
    name = serializers.CharField()
    notes = serializers.CharField(default="", allow_blank=True)


class Releases(releases.Releases):
    @extend_schema(request=NewRelease, responses=QUEUED)
    def create(self, request: Request, **path: str) -> Response:
        """Freeze a release. For managers."""
        return queued(request, queue_job(self.language, JobKind.RELEASE, self.user, **self.body(NewRelease)))
