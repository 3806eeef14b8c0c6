"""The manual's links lead somewhere, and its examples run."""

import re
import shlex
from pathlib import Path

import pytest

from companion import api
from tests.scenario_files import write_scenario
from tests.served import companion

CHECKOUT = Path(__file__).parents[1]
PAGES = [CHECKOUT / "README.md", *CHECKOUT.glob("*/README.md"), *sorted(CHECKOUT.glob("docs/**/*.md"))]
RULINGS = [line for page in PAGES for line in re.findall(r"^companion (rule .*)", page.read_text("utf-8"), re.M)]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (CHECKOUT / page).read_text("utf-8"), re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    for page in PAGES:
        for name, anchor in re.findall(r"\]\((?!\w+://)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            assert target.exists() and (not anchor or anchor in anchors(target)), f"{page.name}: {name}#{anchor}"


@pytest.mark.parametrize("line", RULINGS)
def test_each_ruling_is_made(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("musketry.csv").write_text(blocks("docs/rules/free.md", "text")[0], "utf-8")
    result = companion(*shlex.split(line))
    assert result.returncode == 0, result.stderr


def test_the_readmes_program_runs():
    scope = {}
    exec(blocks("README.md", "python")[0], scope)
    assert scope["ruling"]["working"]


def test_the_sample_scenario_makes_a_game(tmp_path):
    text = blocks("docs/reference/scenarios.md", "toml")[0].replace("map.jpg", "maps/new.png")
    api.new_game(write_scenario(tmp_path, text), tmp_path / "game")
    assert (tmp_path / "game" / "game.sqlite").is_file()
