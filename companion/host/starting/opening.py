"""A quick start has no terrain, so the engine would see through every wood on the map. The umpire must say who sees."""

from dataclasses import replace

from companion.files.scenario import Scenario
from companion.game.commanding.commands import Release
from companion.game.knowing.release import release
from companion.game.truth import events as e
from companion.game.truth.state import apply, blank, opened


def with_sightings_withheld(scenario: Scenario) -> Scenario:
    """Each side opens with its own troops alone. What it might see waits in the umpire's news."""
    game, record = scenario.game, scenario.opening
    truth = [event for event in record.events if isinstance(event, e.WorldEvent | e.BlockSet)]
    state = apply(opened(blank(game), record.seq, record.label), truth)
    told = release(game, state, game.keeper, Release(show=()))
    return replace(scenario, opening=record.but(events=(*truth, *told)))
