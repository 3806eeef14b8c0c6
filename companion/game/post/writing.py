"""A new dispatch: a player's, from what she knows, or the umpire's in another's name."""

from collections.abc import Sequence

from companion.errors import BadInput, Refused
from companion.game.commanding.decision import Decision
from companion.game.field.bodies import lineage
from companion.game.field.terrain import XY
from companion.game.field.units import Unit, members
from companion.game.knowing.fog.stations import place_of, with_her
from companion.game.knowing.fog.vantage import Vantage, vantage
from companion.game.knowing.fog.words import nearest_name
from companion.game.knowing.knowledge import Report
from companion.game.post.commands import Addressed, Post, Write
from companion.game.post.delivering import handed
from companion.game.post.hearsay import dated_back, told
from companion.game.post.letter import Letter, Paper, Tidings
from companion.game.post.rides import ride
from companion.game.seats import Seat
from companion.game.setup import Game
from companion.game.truth import events as e
from companion.game.truth.state import State
from companion.game.truth.world import MINUTES_A_DAY, World, no_such_unit
from companion.game.values import hint

MOST_IN_A_TURN = 50
LONGEST_SEAL_MINUTES = 22 * 60


def write(game: Game, state: State, seat: Seat, command: Write) -> Decision:
    """Nothing here may depend on the truth, but for what goes into the letter unseen: the turn may be held."""
    known = state.knowledge[seat.name]
    minute, place = known.situation.clock.minute, known.situation.place
    if not game.rules.info.umpired:
        raise Refused(f"{game.rules.info.title} has no couriers. Use its own commands.")
    if not (command.text.strip() or command.sketch):
        raise BadInput("The dispatch is blank. Give it `text`, a `sketch`, or both.")
    if sum(one.author == seat.name and one.minute == minute for one in known.reports) >= MOST_IN_A_TURN:
        raise Refused(f"You have written {MOST_IN_A_TURN} times in this turn. Wait for the next.")
    company = known.company(game.unseated().company(seat))
    others = [one.name for one in company if one.side == seat.side and one.name != seat.name]
    if command.to is not None and command.to not in others:
        raise Refused(f"A dispatch goes to another commander of your side, or to troops; {hint(command.to, others)}")
    troops = known.contacts().get(command.unit or "")
    if command.unit is not None and (troops is None or troops.unit.side != seat.side):
        raise no_such_unit()
    paper = _paper(command, minute, seat.title, troops.unit.name if troops else None, place)
    block = known.in_sight().get(known.situation.block or "")
    own = [Tidings(unit=block.unit, condition=block.condition)] if block else []
    letter = _letter(state, command, str(seat.side), minute, paper).but(author=seat.name, own=tuple(own))
    to = (command.to,) if command.to else ()
    copy = Report(
        n=known.next_report(), text=letter.text, minute=minute, kind=letter.kind, author=seat.name, to=to, paper=paper
    )
    # In a game of the first format she has not been told her place until its next release.
    start = place or vantage(game.rules, state.world).place(seat)
    letter = letter.but(paper=placed(state.world, paper.but(place=start)))
    events: list[e.Event] = [e.Delivered(seat=seat.name, report=copy), e.LetterSet(letter=letter)]
    beside = state.knowledge[command.to].situation.place if command.to else None
    if beside and ride(game.rules, state.world, letter, beside).due_minute == minute:
        events += handed(state, letter, minute, minute, None)
    return Decision(events)


def post(game: Game, state: State, umpire: Seat, command: Post) -> Decision:
    world, view = state.world, vantage(game.rules, state.world)
    if not (command.text.strip() or command.sketch or command.troops or command.paper or command.photo):
        raise BadInput("The dispatch is blank. Give it `text`, or say that it is on `paper`.")
    if command.author and command.from_unit:
        raise BadInput("A dispatch has one writer. Give `from` or `from_unit`.")
    unit = world.unit(command.unit) if command.unit else None
    side = unit.side if unit else str(game.commander(command.to or "").side)
    author = game.commander(command.author) if command.author else None
    body = world.unit(command.from_unit) if command.from_unit else None
    troops = with_her(world, author.name, author.side) if author else members(world.units, body) if body else []
    writer = command.writer or (author.title if author else body.name if body else None)
    paper = _paper(command, world.clock.minute, writer, unit.name if unit else None, place_of(troops)).but(
        troops=told(game, side, place_of(troops), command.troops), photo=command.photo, by_hand=command.paper
    )
    letter = _letter(state, command, side, world.clock.minute, placed(world, paper)).but(
        author=command.author, from_unit=command.from_unit, means=means(game, command.means), false=command.false
    )
    of_her_side = [one for one in troops if one.side == side]
    own = tidings(view, of_her_side) if body else signed(view, of_her_side)
    letter = letter.but(own=own, touched_by=umpire.name, touched_at=state.seq + 1)
    letter = dated_back(game, state, letter) if command.arrives_now else letter
    what = "paper note" if command.paper else f"false {letter.kind}" if command.false else letter.kind
    return Decision([e.LetterSet(letter=letter)], f"{what} to {addressed_to(game, letter)}")


def addressed_to(game: Game, letter: Letter) -> str:
    return letter.paper.addressee or game.seats[str(letter.seat)].title or str(letter.seat)


def placed(world: World, paper: Paper) -> Paper:
    return paper.but(near=paper.place and nearest_name(world.ground, paper.place))


def tidings(view: Vantage, troops: Sequence[Unit]) -> tuple[Tidings, ...]:
    """What a report says of its writers' own state. A side that knows together has no need of it."""
    with_bodies = {one.id: one for unit in troops for one in lineage(view.world.units, unit)} if view.apart else {}
    return tuple(Tidings(unit=unit, condition=words) for unit, words in map(view.as_owned, with_bodies.values()))


def signed(view: Vantage, troops: Sequence[Unit]) -> tuple[Tidings, ...]:
    """A commander's dispatch tells where her own block was, and no more."""
    return tidings(view, troops)[:1] if len(troops) == 1 else ()


def means(game: Game, given: str | None) -> str | None:
    if given is not None and given not in game.rules.info.means:
        raise BadInput(f"No dispatch goes by {given!r} in these rules; {hint(given, list(game.rules.info.means))}")
    return given


def next_time(time: str, minute: float) -> float:
    """The first such time of day from that minute on."""
    hours, minutes = map(int, time.split(":"))
    return int(minute) + (60 * hours + minutes - int(minute)) % MINUTES_A_DAY


def _paper(command: Addressed, minute: float, writer: str | None, addressee: str | None, place: XY | None) -> Paper:
    opens = next_time(command.opens, minute) if command.opens else None
    if opens is not None and opens - minute > LONGEST_SEAL_MINUTES:
        raise BadInput(f"It is past {command.opens} already. Seal it until a later time, or not at all.")
    return Paper(writer=writer, addressee=addressee, place=place, sketch=command.sketch, opens_minute=opens)


def _letter(state: State, command: Addressed, side: str, minute: float, paper: Paper) -> Letter:
    letter = Letter(
        id=str(state.seq + 1), kind=command.kind, side=side, text=command.text.strip(), paper=paper, minute=minute
    )
    return letter.but(seat=command.to, unit=command.unit)
