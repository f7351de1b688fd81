import os
import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema_rs import validator_for

from app.web.server.openapi import EXAMPLES

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
]


def test_every_operation_is_described_with_its_errors(shared_site):
    description = shared_site("sqlite").app.openapi()
    for operations in description["paths"].values():
        for operation in operations.values():
            assert operation["description"], operation["operationId"]
            errors = [answer for status, answer in operation["responses"].items() if status >= "400"]
            assert errors
            assert all(answer["content"]["application/problem+json"]["examples"] for answer in errors)
    for name, example in EXAMPLES.items():
        validator_for({**description, "$ref": f"#/components/schemas/{name}"}).validate(example)


def test_the_example_game_is_what_its_seed_deals(me):
    game = me.deal(seed="spider")
    assert game == EXAMPLES["GameView"] | {field: game[field] for field in ("id", "owner", "started_at")}


@pytest.mark.slow
def test_schemathesis_finds_no_server_error_and_no_answer_outside_the_description(
    site, me, tmp_path, monkeypatch
):
    # Schemathesis takes `not_ready` for a server's error.
    site.wait_for_expert()
    monkeypatch.setattr("app.play.games.routes._PROOF_WAIT_SECONDS", 50)
    league = me.post("/leagues", {"name": "Ours"}, 201)
    contest = site.daily()
    me.win(contest)
    site.next_day()
    # Real ids, or nearly every call would end at its 404.
    known = {"game_id": me.deal(suits=1, seed="fuzz")["id"], "contest_id": contest, "league_id": league["id"]}
    # The run must not revoke its own token, or guess the password that deletes its player.
    known["token_id"] = me.post("/me/tokens", {"name": "spare"}, 201)["id"]
    me.call("PUT", "/me/password", {"password": "not in any example"})
    parameters = "\n".join(f'"path.{name}" = "{value}"' for name, value in known.items())
    (tmp_path / "schemathesis.toml").write_text(f"[parameters]\n{parameters}\n")
    run = subprocess.run(
        [
            *(Path(sys.executable).with_name("schemathesis"), "run", f"{site.url}/openapi.json"),
            *("--header", f"Authorization: Bearer {me.token}", "--checks", ",".join(CHECKS), "--seed", "1"),
            *(
                "--max-examples",
                os.environ.get("FUZZ_EXAMPLES", "4"),
                "--phases",
                "examples,fuzzing",
                "--request-timeout",
                "60",
            ),
            *("--exclude-path-regex", "/events$", "--suppress-health-check", "all", "--no-color"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert me.get("/me")["id"] == me.id
