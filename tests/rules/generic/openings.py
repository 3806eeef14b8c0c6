"""A game to start from, for any rule set."""

from functools import cache

from companion import rules
from companion.files.scenario import built_in, built_in_rules, read_scenario
from companion.files.text import read_toml
from companion.game.field.roster import forces
from companion.game.referee import opening
from companion.game.setup import Game


@cache
def scenario_of(rules_name):
    scenarios = {played_by: name for name, played_by in reversed(built_in_rules().items())}
    name = scenarios.get(rules_name)
    assert name, f"add a scenario for `{rules_name}` under companion/scenarios, so that this suite can play it"
    return read_scenario(built_in()[name]).game.setup, read_toml(built_in()[name])


def begin(rules_name):
    """The game and its first record."""
    setup, file = scenario_of(rules_name)
    game = Game(setup, rules.load(rules_name))
    bodies, units = ([_tagged(entry) for entry in file.get(key, ())] for key in ("body", "unit"))
    return game, opening(game, forces(game, bodies, units))


def _tagged(entry):
    """The entry with an id and a name that can stand in a view's bytes for no other reason."""
    tags = {key: f"<{entry[key]}>" for key in ("id", "parent") if key in entry}
    return entry | tags | {"name": f"<name of {entry['id']}>"}
