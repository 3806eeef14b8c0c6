"""The manual's links lead somewhere, its examples run, and its references are whole."""

import re
import shlex
from pathlib import Path

import pytest
import typer

from companion import api, cli
from companion.files.devices import read_devices
from companion.game.commanding.commands import CORE_COMMANDS
from tests.access.test_every_route import opened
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
    broken = []
    for page in PAGES:
        for name, anchor in re.findall(r"\]\((?!\w+://)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert not broken, "\n".join(broken)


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


def text_of(page):
    return (CHECKOUT / page).read_text("utf-8")


def command_lines():
    return typer.main.get_command(cli.application(cli.COMMANDS)).commands


def test_the_command_reference_has_every_command_and_option_and_no_other():
    rows = re.findall(
        r"^\| `([a-z-]+)[^`]*` \| [^|]+ \|(?: `(--.*)`)? \|$", text_of("docs/reference/commands.md"), re.M
    )
    assert {name: set(options.split()) for name, options in rows} == {
        name: {(one.secondary_opts or one.opts)[0] for one in command.params if one.opts[0].startswith("--")}
        for name, command in command_lines().items()
    }


def test_every_command_line_in_the_manual_has_a_real_command_and_real_options():
    commands = command_lines()
    for page in PAGES:
        for name, rest in re.findall(r"(?:^ *|`)companion ([a-z][a-z-]*)([^`\n#]*)", text_of(page), re.M):
            assert name in commands, f"{page.name}: companion {name}"
            known = {"--help", *(opt for one in commands[name].params for opt in (*one.opts, *one.secondary_opts))}
            assert set(re.findall(r"--[a-z-]+", rest)) <= known, f"{page.name}: companion {name}{rest}"


def test_the_http_reference_has_every_route_but_the_demos_and_no_other(tmp_path):
    written = set(re.findall(r"`((?:GET|POST) /api/[^`?]*)", text_of("docs/reference/http.md")))
    with opened("reisswitz", tmp_path) as room:
        real = {f"{method} {path}" for method, path in room.routes() if re.match("/api/(?!demo)", path)}
    patterns = {route: re.sub("<[^>]*>", "[^/]+", route) for route in real}
    found = {route: {one for one in written if re.fullmatch(pattern, one)} for route, pattern in patterns.items()}
    assert [route for route, ones in found.items() if not (ones & {route} or ones - real)] == []
    assert written == set().union(*found.values())


def test_the_http_reference_has_every_command_of_the_core():
    rows = re.findall(r"^\| (`.*?) \|", text_of("docs/reference/http.md").partition("\n## Commands")[2], re.M)
    assert {one.type for one in CORE_COMMANDS} <= set(re.findall("`(.*?)`", " ".join(rows)))


@pytest.mark.parametrize("page", ["docs/reference/devices.md", "docs/building.md"])
def test_the_sample_devices_are_read(page, tmp_path):
    (tmp_path / "devices.toml").write_text(blocks(page, "toml")[0], "utf-8")
    assert read_devices(tmp_path / "devices.toml").pins.turn_button == 5


def test_every_test_and_benchmark_that_the_manual_names_is_there():
    for page in PAGES:
        text = text_of(page)
        named = re.findall(r"[` ]((?:tests|benchmarks)/[a-z0-9_/]+(?:\.py|\.toml)?)[` ]", text)
        named += [f"benchmarks/{name}.py" for name in re.findall(r"-m benchmarks\.(\w+)", text)]
        homes = CHECKOUT, page.parent
        assert [one for one in named if not any((home / one).exists() for home in homes)] == [], page.name
