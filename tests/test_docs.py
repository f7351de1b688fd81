"""The docs say what the program does, and their examples run."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import click
import pytest

from app.cli import main
from app.core import errors
from app.core.settings import Settings
from app.core.throttling.rates import Rate
from spider_daily.rules.errors import RefusalCode
from tests.support.servers import environment

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def doc(name):
    return (ROOT / "docs" / f"{name}.md").read_text()


def commands(group=main, prefix="spider-daily"):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


def test_the_documented_settings_are_exactly_the_real_ones():
    documented = re.findall(r"^\| `(SPIDER_\w+)`", doc("operating"), re.MULTILINE)
    assert sorted(documented) == sorted(f"SPIDER_{name.upper()}" for name in Settings.model_fields)


def test_every_command_is_documented_with_its_options():
    for name, command in commands():
        (row,) = re.findall(rf"^\| `{name}[ `].*", doc("operating"), re.MULTILINE)
        text = {"solve": doc("solver"), "train": doc("expert")}.get(command.name, row)
        text = doc("bots") if command.name in ("evaluate", "watch", "report", "enter") else text
        options = [option.opts[0] for option in command.params if isinstance(option, click.Option)]
        assert [option for option in options if option not in text] == [], name


def test_every_rate_and_error_code_is_documented():
    periods = {5: "5 seconds", 60: "minute", 600: "10 minutes", 3600: "hour", 10800: "3 hours"}
    for rate in Rate:
        allowance = f"{rate.most} per {periods[rate.seconds]}"
        assert re.search(
            rf"^\| {rate.phrase.text.removeprefix('Too many ').rstrip('.')}.*\| {allowance} \|$",
            doc("limits"),
            re.MULTILINE,
        ), rate
    codes = [kind.code for kind in vars(errors).values() if hasattr(kind, "code")] + list(
        get_args(RefusalCode)
    )
    assert [code for code in codes if f"`{code}`" not in doc("api")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert page.name == "README.md" or f"({page.relative_to(ROOT)})" in PAGES[0].read_text()
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


@pytest.mark.parametrize(
    ("page", "language", "runner", "programs"),
    [
        ("api", "sh", ["bash", "-euo", "pipefail", "-c"], ["curl", "jq"]),
        ("library", "python", [sys.executable, "-c"], []),
    ],
)
def test_the_examples_print_what_they_say(shared_site, page, language, runner, programs):
    if not all(map(shutil.which, programs)):
        pytest.skip("The guide's examples need curl and jq: `apt install curl jq`.")
    site = shared_site("sqlite")
    script = "\n".join(re.findall(rf"```{language}\n(.*?)```", doc(page), re.DOTALL))
    run = subprocess.run([*runner, script], env=environment(URL=site.url), capture_output=True, text=True)
    assert run.stdout.splitlines() == re.findall(r"# → (.*)", script) != [], run.stderr
