"""Schemathesis on the WSGI application. API_EXAMPLES sets the tries for each operation."""

import os

import pytest
from django.core.handlers.wsgi import WSGIHandler
from hypothesis import HealthCheck, Phase, given, seed, settings

schemathesis = pytest.importorskip("schemathesis")
EXAMPLES = int(os.environ.get("API_EXAMPLES", "2"))


def test_no_request_gets_a_server_error_or_an_undeclared_answer(
    transactional_db, writer, play, no_rate_limit
):
    play()
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", WSGIHandler())
    known = schemathesis.checks
    known.load_all_checks()
    checks = [
        known.not_a_server_error,
        known.status_code_conformance,
        known.content_type_conformance,
        known.response_schema_conformance,
    ]
    statuses = set()

    def ask(case):
        # Its WSGI client asks for gzip, and does not unpack it.
        headers = {"Authorization": f"Bearer {writer.secret}", "Accept-Encoding": "identity"}
        statuses.add(case.call_and_validate(headers=headers, checks=checks).status_code)

    briefly = settings(
        max_examples=EXAMPLES,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    for found in schema.get_all_operations():
        for mode in schemathesis.GenerationMode:
            cases = found.ok().as_strategy(generation_mode=mode)
            seed(7)(briefly(given(case=cases)(ask)))()
    assert {200, 404, 422} <= statuses
