"""Values that databases choke on, in every field and parameter that the schema names."""

import json
from urllib.parse import urlencode

import pytest
from drf_spectacular.generators import SchemaGenerator

from lexicon.lexemes import add_comment
from lexicon.releases import freeze
from tests.api.clients import Api

ODD = {"string": ["a\0", "\ud800", "\u0301", "é" * 5000], "integer": [10**30, 2**53 - 1], "number": ["inf"]}


def fields_of(schema, operation):
    """Each as (place, name, its schema, whether it is required)."""
    for it in operation.get("parameters", []):
        if it["in"] == "query":
            yield "query", it["name"], it["schema"], it.get("required")
    if body := operation.get("requestBody", {}).get("content", {}).get("application/json"):
        shape = schema["components"]["schemas"][body["schema"]["$ref"].rpartition("/")[2]]
        for name, field in shape["properties"].items():
            yield "body", name, field, name in shape.get("required", [])


@pytest.mark.usefixtures("nouns")
def test_no_value_causes_a_server_error(manager, spanish, contar, temor):
    api, schema = Api(manager), SchemaGenerator().get_schema(public=True)
    add_comment(contar, manager, "Irregular")
    freeze(spanish, manager, "tdl")
    ids = {"entries": temor.pk} | {
        it: api.column(it, "id")[0] for it in ("type-suggestions", "contradictions", "comments")
    }
    usual = {"lexeme": contar.pk, "cell": "V;2;SG", "pos": "V", "forms": ["cuentas"], "lemma": "contar"}
    plain = {"string": "a", "integer": 1, "number": 1, "array": []}
    statuses = set()
    for route, operations in schema["paths"].items():
        resource = route.partition("{language}/")[2].partition("/")[0]
        path = route.format(language="es", name="tdl", id=ids.get(resource, contar.pk))
        for method, operation in operations.items():
            fields = list(fields_of(schema, operation))
            for place, name, field, _ in fields:
                odd = (
                    [[text] for text in ODD["string"]]
                    if field["type"] == "array"
                    else ODD.get(field["type"], [])
                )
                for value in odd[:1] if "enum" in field else odd:
                    values = {
                        other: usual.get(other) or its.get("enum", [plain[its["type"]]])[0]
                        for _, other, its, required in fields
                        if required
                    }
                    if "version" in values:
                        values["version"] = api.read(path)["version"]
                    values[name] = value
                    query = urlencode(values, errors="surrogatepass") if place == "query" else ""
                    body = json.dumps(values) if place == "body" else ""
                    statuses.add(api.generic(method, f"{path}?{query}", body, "application/json").status_code)
    assert {200, 400} <= statuses
    assert max(statuses) < 500
