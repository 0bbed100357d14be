"""Exports, comparisons and checks as jobs, for clients that would rather watch than wait."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.api.inputs import Input
from lexicon.api.views import LanguageResource
from lexicon.formats.sheet import KINDS
from lexicon.models import Role
from training.api.jobs import QUEUED, queued
from training.jobs import queue_report
from training.models import JobKind
from training.reports import queue_comparison, queue_export


class NewExport(Input):
    format = serializers.CharField(help_text="One of those that `exports` lists.")
    kind = serializers.ChoiceField(KINDS, required=False, help_text="For a spreadsheet.")


class NewComparison(Input):
    old = serializers.CharField(help_text="A release's name.")
    new = serializers.CharField(required=False, help_text="The later release. Default: the lexicon now.")


class Reports(LanguageResource):
    role_to_post = Role.VIEWER

    @extend_schema(request=NewExport, responses=QUEUED)
    @action(["POST"], detail=False)
    def export(self, request: Request, **path: str) -> Response:
        """Prepare an export, which is then the job's file."""
        return queued(request, queue_export(self.language, self.user, **self.body(NewExport)))

    @extend_schema(request=NewComparison, responses=QUEUED)
    @action(["POST"], detail=False)
    def compare(self, request: Request, **path: str) -> Response:
        """Compare a release with another. If the TDL differs, the job's file is the patch."""
        return queued(request, queue_comparison(self.language, self.user, **self.body(NewComparison)))

    @extend_schema(request=None, responses=QUEUED)
    @action(["POST"], detail=False)
    def check(self, request: Request, **path: str) -> Response:
        """Check every entry against the grammar's types."""
        return queued(request, queue_report(self.language, JobKind.CHECK, self.user))
