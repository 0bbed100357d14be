"""API_FUZZ_EXAMPLES=100 makes the fuzzing a long run."""

import os

import pytest
import schemathesis
from django.core.management import call_command
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from lexicon.releases import freeze
from tests.api.clients import Api
from training.jobs import queue_job

EXAMPLES = int(os.environ.get("API_FUZZ_EXAMPLES", 3))
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


def test_the_schema_is_valid_and_has_no_warnings(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")
    assert "/api/v1/languages/{language}/exports/{name}/:" in (tmp_path / "schema.yaml").read_text()


def aim_at_real_rows(case, api, lexeme):
    """Random ids find nothing, so the rest of a request would never be looked at."""
    resource = case.path.partition("{language}/")[2].partition("/")[0]
    real = {"language": "es", "lexeme": lexeme.pk, "cell": "V;2;SG", "proposed": "contas"}
    if resource == "releases":
        real["name"] = "1.0"
    if resource == "paradigms":
        real["id"] = lexeme.pk
    elif "{id}" in case.path:
        for row in api.read(resource, limit=1)["results"]:
            real |= {"id": row["id"], "version": row.get("version")}
    for values in (case.path_parameters, case.body):
        if isinstance(values, dict):
            values.update({name: real[name] for name in values if name in real})


@pytest.mark.django_db(transaction=True)
def test_schemathesis_finds_no_server_error_and_no_answer_off_the_schema(
    live_server, manager, contar, nouns, spanish
):
    api = Api(manager)
    freeze(spanish, manager, "1.0")
    queue_job(spanish, "preview", manager, uploads=[])
    headers = {"Authorization": f"Bearer {api.token}"}
    schema = schemathesis.openapi.from_url(f"{live_server.url}/api/v1/schema", headers=headers)
    seen = set()

    operations = [result.ok() for result in schema.get_all_operations()]
    # Reads come first, and last of all what may take away the rows that the others need.
    operations.sort(key=lambda it: (it.method != "get", it.method == "delete" or "lexemes/{id}" in it.path))
    for operation in operations:

        @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(operation.as_strategy() | operation.as_strategy(generation_mode=GenerationMode.NEGATIVE))
        def fuzz(case):
            aim_at_real_rows(case, api, contar)
            seen.add(case.call_and_validate(headers=headers, checks=CHECKS).status_code)

        fuzz()
    assert {200, 202, 400} <= seen
