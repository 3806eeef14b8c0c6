"""A game made of one seat's record. Its truth is what she saw, and its rules are free, since she knew no figures."""

import shutil
from collections.abc import Iterator, Sequence

from pydantic import BaseModel, ConfigDict, Field

from companion import rules
from companion.files.kit import find_kit, read_kit
from companion.game.field.geometry import Place, Size
from companion.game.field.units import ALIAS_MARK, BODY, Unit
from companion.game.knowing.knowledge import Contact, Report, Situation
from companion.game.post.letter import Paper
from companion.game.seats import Seat
from companion.game.setup import Game, Setup
from companion.game.truth import events as e
from companion.game.truth.world import MINUTES_A_DAY, Clock
from companion.game.values import Json
from companion.history.contents import write_log
from companion.history.entries import name_of
from companion.store.folder import GameFolder, write_kit

_KIT = "prussian"
_NOMINAL_SCALE = 8000


class _Read(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)


class _Troops(_Read):
    id: str
    side: str
    kind: str = BODY
    name: str = ""
    parent: str | None = None
    condition: str = ""
    x_mm: float | None = None
    y_mm: float = 0
    facing_deg: float = 0
    size_mm: Size = (0, 0)
    attrs: dict[str, Json] = Field(default_factory=dict)
    time: str | None = None
    seat: str | None = None
    looks: str = ""
    source: str | None = None
    report: int | None = None
    """The dispatch that tells of it, and that will put it on her map again."""

    @property
    def true_id(self) -> str:
        return self.id.replace(ALIAS_MARK, " no. ")

    def as_known(self) -> Unit:
        place = None if self.x_mm is None else Place(x_mm=self.x_mm, y_mm=self.y_mm, facing_deg=self.facing_deg)
        return Unit(**self.model_dump(include=set(Unit.model_fields)), place=place, on_table=False)


class _Turn(_Read):
    turn: int
    time: str
    place: tuple[float, float] | None = None
    apart: bool = False
    units: list[_Troops]
    bodies: list[_Troops]
    sightings: list[_Troops]
    reports: list[dict[str, Json]]


class _Record(_Read):
    name: str
    seat: str
    seats: list[dict[str, Json]]
    map: dict[str, Json]
    general_idea: str
    special_ideas: dict[str, str]
    turns: list[_Turn] = Field(min_length=1)


def retell(record_json: bytes, draft: GameFolder) -> None:
    """`draft` has the map for the pages already."""
    record, kit = _Record.model_validate_json(record_json), read_kit(find_kit(_KIT, draft.path / _KIT))
    hers = next(one for one in record.seats if one["seat"] == record.seat)
    seat = Seat(name=record.seat, role="player", side=hers["side"], title=hers["title"])
    setup = Setup(
        name=f"{record.name} (as {record.seat} knew it)",
        rules="free",
        briefing=record.general_idea,
        start_minute=_minute(record.turns[0].time, 0),
        width_mm=record.map["width_mm"],
        height_mm=record.map["height_mm"],
        scale=record.map["scale"] or _NOMINAL_SCALE,
        seats=(Seat(name="umpire", role="umpire"), seat.but(briefing=record.special_ideas[record.seat])),
        pieces=tuple(kit.pieces.values()),
    )
    shutil.copyfile(draft.page_map_path, draft.map_path)
    write_kit(kit, draft.kit_path)
    write_log(draft, setup, _records(Game(setup, rules.load("free")), record.seat, record.turns))


def _records(game: Game, seat: str, turns: Sequence[_Turn]) -> Iterator[e.Record]:
    minute, before = game.setup.start_minute, dict[str, _Troops]()
    for seq, turn in enumerate(turns, 1):
        minute = _minute(turn.time, minute)
        now = {one.true_id: one for one in (*turn.bodies, *turn.units, *turn.sightings) if one.report is None}
        events: list[e.Event] = [
            e.ClockSet(clock=Clock(minute=minute, turn=turn.turn, phase=game.rules.info.phases[0])),
            e.Told(seat=seat, situation=Situation(clock=Clock(minute=minute), place=turn.place, apart=turn.apart)),
        ]
        for key in (key for key in before if key not in now):
            gone = Contact(unit=before[key].as_known().but(place=None), basis=0, struck_off=True)
            events += [e.Left(unit=key), e.Sighted(seat=seat, unit=key, contact=gone)]
        for key, troops in now.items():
            events += _changes(seat, key, troops, minute) if troops != before.get(key) else ()
        events += (e.Delivered(seat=seat, report=_report(one, minute)) for one in turn.reports)
        yield e.Record(seq=seq, seat=game.keeper.name, command={"type": "import"}, label=None, events=tuple(events))
        before = now


def _changes(seat: str, key: str, troops: _Troops, minute: float) -> list[e.Event]:
    known, seen_at = troops.as_known(), None if troops.time is None else _minute(troops.time, minute)
    is_lost = troops.time is not None and not troops.name
    truth = known.but(
        id=key, seat=None, name=name_of(troops.model_dump()), attrs={}, place=None if is_lost else known.place
    )
    contact = Contact(
        unit=known, condition=troops.condition or troops.looks, last_seen_minute=seen_at, basis=0, source=troops.source
    )
    return [e.Entered(unit=truth), e.Sighted(seat=seat, unit=key, contact=contact)]


def _report(shown: dict[str, Json], near: float) -> Report:
    written = {key: shown[key] for key in Paper.model_fields if key in shown}
    written |= {"by_hand": True} if shown.get("paper") else {}
    written |= {"opens_minute": _minute(shown["opens"], near)} if "opens" in shown else {}
    return Report(
        **{key: shown[key] for key in ("n", "text", "kind", "to", "seal") if key in shown},
        minute=_minute(shown["time"], near),
        author=shown["from"],
        paper=Paper(**written) if written else None,
        received_minute=_minute(shown["received"], near) if "received" in shown else None,
    )


def _minute(time: str, near: float) -> float:
    """The nearest minute of the game that has this time of day."""
    hours, minutes = map(int, time.split(":"))
    of_the_day = 60 * hours + minutes
    return of_the_day + MINUTES_A_DAY * max(0, round((near - of_the_day) / MINUTES_A_DAY))
