import subprocess
import sys
from importlib import import_module

from companion.moved import NEW_NAMES


def test_an_old_name_gives_the_very_module_that_the_new_one_gives():
    for old, new in NEW_NAMES.items():
        assert import_module(old) is import_module(new)
        assert import_module(old).__spec__.name == new


def test_an_old_name_takes_the_place_of_no_function():
    packages = {import_module(old.rpartition(".")[0]) for old in NEW_NAMES}
    functions = [(one, name, value) for one in packages for name, value in vars(one).items() if callable(value)]
    for old in NEW_NAMES:
        sys.modules.pop(old, None)
        import_module(old)
    assert [name for package, name, value in functions if getattr(package, name) is not value] == []


def test_a_module_that_has_left_a_moved_package_is_found_by_a_fresh_program():
    program = "from companion.game.fog import seating; print(seating.__name__)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "companion.game.commanding.seating\n"


def test_a_program_written_against_the_old_folders_runs():
    from companion.game.fog.stations import __name__ as inside_a_moved_package
    from companion.game.units import Unit

    from companion.game import events
    from companion.server import play_routes

    assert Unit is import_module("companion.game.field.units").Unit
    assert events.__name__ == "companion.game.truth.events"
    assert play_routes.__name__ == "companion.server.routes.play"
    assert inside_a_moved_package == "companion.game.knowing.fog.stations"


def test_a_rule_set_s_modules_answer_to_their_old_names():
    from companion.rules.pratt.mines import LayMine

    from companion.rules.pratt import steaming

    assert steaming.__name__ == "companion.rules.pratt.moving.steaming"
    assert LayMine.__module__ == "companion.rules.pratt.weapons.mines"
