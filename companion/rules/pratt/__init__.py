"""Pratt's naval game of 1932. It has no referee: the companion keeps the clock, the sheets and the secrets."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Literal

from companion.errors import Refused
from companion.game.field.geometry import Place
from companion.game.field.units import Unit
from companion.game.ruleset import Action, Command, Due, Interpretation, RuleInfo, Verdict
from companion.game.seats import Seat
from companion.game.truth.events import Entered, WorldEvent
from companion.game.truth.world import METRES_A_YARD, Ground, World
from companion.game.values import Json
from companion.rules import free
from companion.rules.free.commands import Advance
from companion.rules.pratt import agreeing, reckoners, terms
from companion.rules.pratt.damage import chart, tracks
from companion.rules.pratt.fleet import sheet, ships, value
from companion.rules.pratt.fleet.particulars import Particulars
from companion.rules.pratt.guns import estimating, firing, gunnery, loading, salvo
from companion.rules.pratt.moving import clock, models, phases, signals, steaming
from companion.rules.pratt.offers import offers
from companion.rules.pratt.panels import condition, panels
from companion.rules.pratt.sea import RULING, STRIP, Sea
from companion.rules.pratt.weapons import aircraft, mines, smoke, torpedoes
from companion.rules.pratt.winning import campaign, victory

ORDERS: dict[type[Command], Callable[[Sea, Seat, Json], str]] = {
    steaming.Steam: steaming.steam,
    mines.LayMine: mines.lay,
    mines.RigParavanes: mines.rig,
    signals.Signal: signals.send,
    firing.Salvo: firing.fire,
    estimating.Estimate: estimating.fire,
    torpedoes.FireTorpedo: torpedoes.fire,
    smoke.MakeSmoke: smoke.make,
    aircraft.Fly: aircraft.fly,
    aircraft.Land: aircraft.land,
    campaign.Buy: campaign.buy,
    campaign.Repair: campaign.repair,
    victory.BreakOff: victory.break_off,
}
"""What carries out each of a captain's orders, and gives the words for undoing it."""

PUBLIC = (
    *(clock.NOW, clock.HANDS_OFF, terms.TERMS, RULING, campaign.CAMPAIGN),
    *(victory.SCORE, victory.RESULT, victory.BREAKING_OFF),
    *(*Particulars.model_fields, ships.KNOTS, ships.GOAL, ships.NUMBER, phases.DONE),
    *(*sheet.DAMAGE, sheet.FATE, sheet.TORPEDOES_FIRED, sheet.AIRCRAFT_AWAY, mines.MINED),
    *(steaming.STEAMED, steaming.MAKING, loading.SALVOS, firing.HOLES, estimating.SPLASHES),
    *(STRIP, torpedoes.RUN, torpedoes.LAID_IN, smoke.SMOKED_IN, aircraft.PEG, aircraft.HEIGHT),
)
KNOWN_TO: dict[str, Literal["owner", "all"]] = {
    **dict.fromkeys(PUBLIC, "all"),
    **dict.fromkeys((mines.SHIP, mines.RIGGED_FROM, mines.CUT), "owner"),
}


class Rules(free.Rules):
    procedures = (
        *(value.VALUE, gunnery.RANGE, chart.HIT, tracks.DAMAGE, clock.CLOCK),
        *(gunnery.GUN, salvo.SALVO, reckoners.STEAM, reckoners.LASTS, reckoners.CAMPAIGN, chart.POINTS),
    )
    commands = (*ORDERS, phases.Done, agreeing.Agree, Advance)

    @cached_property
    def info(self) -> RuleInfo:
        return RuleInfo(
            name="pratt",
            title="Pratt's naval war game (1932)",
            phases=clock.PHASES,
            turn_minutes=self.tables["turn.minutes"].value,
            sight=None,
            umpired=False,
            distance=("yards", METRES_A_YARD),
            known_to=KNOWN_TO,
            pages=True,
        )

    def muster(self, ground: Ground, unit: Unit, given: Mapping[str, Json]) -> Unit:
        return ships.commission(unit, given, self.tables)

    def setup(self, world: World) -> Sequence[WorldEvent]:
        terms.check_spelling(world.ground.options)
        sea = Sea(world, self.tables)
        sea.do(clock.announcement(clock.PHASES[0]))
        for ship in ships.fleet(world):
            if len(sisters := ships.sisters(world, ship)) > 1:
                sea.write(ship, {ships.NUMBER: sisters.index(ship) + 1})
        campaign.open_campaign(sea)
        return _scored(sea)

    def actions(self, world: World, seat: Seat) -> Sequence[Action]:
        return [] if seat.side is None or victory.RESULT in world.attrs else list(offers(Sea(world, self.tables), seat))

    def panels(self, world: World, seat: Seat) -> Mapping[str, Json]:
        return panels(Sea(world, self.tables), seat)

    def decide(self, world: World, seat: Seat, command: Command) -> Verdict:
        sea = self._in_play(world)
        match command:
            case Advance():
                label = phases.go_on(sea, command, self.info)
            case clock.Buzzer():
                label = phases.time_up(sea, self.info)
            case agreeing.Agree():
                label = agreeing.agree(sea, command)
            case models.ByHand(order=None):
                victory.lose(sea, world.unit(command.unit), "sunk")
                label = "lifting of a ship"
            case models.ByHand() if command.order:
                label = models.carry_out(sea, world.unit(command.unit), command.order)
            case _ if clock.HANDS_OFF in world.attrs:
                raise Refused("Time is up, and the table is being read. Wait for the next phase.")
            case phases.Done():
                label = phases.done(sea, seat, command, self.info)
            case _ if type(command) in ORDERS:
                label = ORDERS[type(command)](sea, seat, command)
            case _:
                raise Refused(f"{self.info.title} has no use for `{command.type}`.")
        return Verdict(label, _scored(sea) if command.undoable else sea.events)

    def interpret(self, world: World, unit: Unit, place: Place | None) -> Interpretation:
        if victory.RESULT in world.attrs:
            return Interpretation(None)
        return models.meaning(Sea(world, self.tables), unit, place)

    def arrive(self, world: World, unit: Unit) -> Sequence[WorldEvent]:
        sea = self._in_play(world)
        if unit.kind in models.MARKERS:
            models.lay_marker(sea, unit)
        else:
            sea.do(Entered(unit=ships.numbered(world, self.muster(world.ground, unit, {}))))
        return _scored(sea)

    def due(self, world: World) -> Due | None:
        stopped = victory.RESULT in world.attrs or clock.HANDS_OFF in world.attrs
        return None if stopped else clock.end_of_phase(world.clock, self.tables)

    def describe(self, world: World, unit: Unit) -> str:
        return condition(Sea(world, self.tables), unit)

    def _in_play(self, world: World) -> Sea:
        if victory.RESULT in world.attrs:
            raise Refused("The battle is over. Undo its end, or begin a new game.")
        return Sea(world, self.tables)


def _scored(sea: Sea) -> list[WorldEvent]:
    """The score is written down, since a sunken ship is no longer in anybody else's view."""
    sea.write(None, {victory.SCORE: victory.score(sea)})
    return sea.events
