import json
import sys

import pytest

from companion import api, cli, rules
from companion.cli.pictures import pictures_named
from companion.files.scenario import find_scenario, read_scenario
from tests.served import companion


def test_rule_prints_json_alone_and_agrees_with_the_api():
    printed = json.loads(
        companion("rule", "reisswitz", "fire", "firer=half-battalion", "range=150", "--dice", 5, "--json").stdout
    )
    assert printed == api.rule("reisswitz", "fire", {"firer": "half-battalion", "range": 150}, dice=[5])
    assert printed["result"]["men"] == 250


def test_rule_shows_the_marks_of_its_working():
    assert "(second-hand)" in companion("rule", "reisswitz", "fire", "firer=half-battalion", "range=150").stdout


def test_a_new_game_with_no_folder_goes_to_the_home_folder_and_is_found_there(tmp_path):
    name = next(one["name"] for one in json.loads(companion("scenarios", "--json").stdout) if one["rules"] == "pratt")
    assert str(tmp_path / "home" / "games") in companion("new", name).stdout
    assert [seat["seat"] for seat in json.loads(companion("seats", "--json").stdout)] == ["table", "red", "blue"]


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ("rule chess move", "no rules called"),
        ("rule reisswitz", "Name a procedure: fire, melee"),
        ("rule reisswitz fire", "needs `firer`, as key=value. Add --list"),
        ("rule reisswitz fier", "did you mean `fire`"),
        ("rule reisswitz fire range", "key=value"),
        ("rule reisswitz fire firer=half-battalion range=1,5", "no comma"),
        ("rule reisswitz fire firer=half-battalion range=50 units=2 --dice 3", "Too few dice"),
        ("rule reisswitz fire firer=half-battalion range=50 --dice 7", "face 7"),
        ("rule reisswitz fire firer=half-battalion range=50 --dice x", "not a list of faces"),
        ("--lens wide", "do not match the cameras"),
        ("new nowhere.toml", "no scenario"),
        ("seats", "no game"),
        ("demo --rules chess --host 127.0.0.1", "no demo"),
    ],
)
def test_bad_input_exits_with_2_and_one_plain_message(args, said):
    result = companion(*args.split())
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert said in result.stderr


def test_a_name_that_the_terminal_cannot_show_is_no_crash(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert companion("new", "the-crossing", "--data", tmp_path / "Höhe").returncode == 0


@pytest.fixture
def printed(monkeypatch, capsys):
    def by(*words):
        monkeypatch.setattr(sys, "argv", ["companion", *words])
        monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
        with pytest.raises(SystemExit) as stop:
            cli.main()
        assert stop.value.code == 0
        return capsys.readouterr().out

    return by


def test_help_comes_however_it_is_asked_for_and_no_line_of_it_is_cut_short(printed):
    assert printed("--help") == printed("-h") == printed("help")
    assert "..." not in printed("--help").partition("Commands:")[2]
    assert printed("help", "scan") == printed("scan", "-h")
    assert printed("--version").startswith("Kriegsspiel Companion 0.")


@pytest.mark.parametrize("game", rules.names())
def test_rule_lists_every_procedure_and_its_arguments(game, printed):
    for procedure in json.loads(printed("rule", game, "--list", "--json")):
        assert procedure["name"] in printed("rule", game, "--list")
        listed = printed("rule", game, procedure["name"], "--list")
        for field in json.loads(printed("rule", game, procedure["name"], "--list", "--json")):
            assert all(str(word) in listed for word in (field["name"], *field["options"]))


def test_scan_takes_a_built_in_scenarios_map_by_name(printed):
    picture = str(read_scenario(find_scenario("tutorial")).map_path)
    assert json.loads(printed("scan", picture, "--map", "Tutorial", "--kit", "prussian", "--json"))["pieces"] == []


def test_a_folder_stands_for_its_pictures_in_the_order_of_their_numbers(tmp_path):
    with pytest.raises(api.BadInput, match="no pictures in"):
        pictures_named([tmp_path])
    for name in ("turn 10.jpg", "Turn 2.jpg", ".hidden"):
        (tmp_path / name).touch()
    (tmp_path / "seen").mkdir()
    assert pictures_named(["./a.jpg", tmp_path]) == [
        "./a.jpg",
        *(str(tmp_path / one) for one in ("Turn 2.jpg", "turn 10.jpg")),
    ]


def test_on_windows_the_program_expands_a_star(printed, tmp_path, monkeypatch):
    given = []
    monkeypatch.setattr(cli, "application", lambda _: lambda words, **_: sys.exit(given.extend(words) or 0))
    monkeypatch.chdir(tmp_path)
    for name in ("b.jpg", "a.jpg"):
        (tmp_path / name).touch()
    monkeypatch.setattr(sys, "platform", "win32")
    printed("dice", "*.jpg", "*.png")
    assert given == ["dice", "a.jpg", "b.jpg", "*.png"]
