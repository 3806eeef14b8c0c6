"""Every rule set, played at random. A new one is picked up by its folder and a built-in scenario.

A failure's note gives the call of `play` that repeats it.
"""

import json
import random

import pytest

from companion import rules
from companion.errors import CompanionError
from companion.game.ruling.reckoning import reckon
from companion.game.seats import Right
from tests.rules.generic.forms import arguments
from tests.rules.generic.honesty import MARKS, check_working
from tests.rules.generic.match import play

SEEDS = range(20)
LEAST_GAMES = 3
"""More are played only until all that must happen has, so that a change in the run of chance fails nothing."""
MOVES = 120
RECKONINGS = 200

every_game = pytest.mark.parametrize("name", rules.names())


def must_happen(rule_set):
    """What the random games have to reach, or their passing would mean little."""
    wanted = {"refusal", "undo", "note", "ready", "advance", "block's move", "enemy sighted", "sent"}
    wanted |= {kind.type for kind in rule_set.commands if kind.right is Right.PLAY or rule_set.info.umpired}
    if rule_set.info.umpired:
        wanted |= {"release", "held change", "unseen move", "lost-sight", "sighting-withdrawn", "whole field"}
        wanted |= {"dispatch read", "dispatch kept secret", "unseen move of her own side", "show", "add-seat"}
        wanted |= {f"ruling {procedure.name}" for procedure in rule_set.procedures}
    if not all(kind.undoable for kind in rule_set.commands):
        wanted |= {"secret kept", "secret out"}
    return wanted


@every_game
def test_random_games_replay_undo_and_keep_their_secrets(name):
    unseen = must_happen(rules.load(name))
    for games, seed in enumerate(SEEDS, 1):
        unseen -= set(play(name, seed, MOVES))
        if games >= LEAST_GAMES and not unseen:
            break
    assert not unseen, "the random games never came to these"


@every_game
def test_every_figure_is_marked_and_no_invention_passes_for_history(name):
    for path, figure in rules.load(name).tables.items():
        assert figure.mark in MARKS and figure.source.strip(), path
        assert figure.mark == "reconstructed" or "invented" not in figure.source, path


@pytest.mark.parametrize(
    ("name", "procedure"), [(name, one.name) for name in rules.names() for one in rules.load(name).procedures]
)
def test_any_arguments_give_a_marked_ruling_or_a_plain_error(name, procedure):
    rule_set, chance, made = rules.load(name), random.Random(procedure), 0
    form = next(one for one in rule_set.procedures if one.name == procedure).arguments.form()
    for _ in range(RECKONINGS):
        try:
            ruling = reckon(rule_set, procedure, arguments(chance, form), None, lambda sides: chance.randint(1, sides))
        except CompanionError:
            continue
        check_working(rule_set, ruling["working"], ruling["summary"])
        assert json.loads(json.dumps(ruling["result"], allow_nan=False)) == ruling["result"]
        made += 1
    assert made
