"""What the umpire may do to a dispatch before its reader has it."""

from companion.errors import BadInput, Refused
from companion.game.commanding.decision import Decision
from companion.game.post.commands import Tamper
from companion.game.post.hearsay import told
from companion.game.post.letter import Letter
from companion.game.post.rides import ride
from companion.game.post.writing import addressed_to, means, next_time
from companion.game.seats import Seat
from companion.game.setup import Game
from companion.game.truth.events import LetterSet
from companion.game.truth.state import State

LABELS = {"lose": "loss", "intercept": "capture", "deliver": "delivery", "restore": "return", None: "change"}


def tamper(game: Game, state: State, umpire: Seat, command: Tamper) -> Decision:
    letter, now = state.world.letters.get(command.dispatch), state.world.clock.minute
    if letter is None:
        raise Refused("There is no such dispatch. Use an id from your view.")
    if letter.reader and letter.stage != "riding":
        raise Refused("Its reader has that dispatch already. Send her another.")
    changed = _rewritten(game, letter, command)
    changed = changed.but(
        via=letter.via if command.via is None else command.via, means=means(game, command.means) or letter.means
    )
    if command.via is not None or command.means:
        changed = changed.but(due_minute=None)
    changed = _fated(game, changed, command, now)
    if command.due:
        changed = changed.but(due_minute=next_time(command.due, now))
    if command.delay_minutes:
        due = ride(game.rules, state.world, changed).due_minute if letter.stage == "riding" else now
        changed = changed.but(due_minute=max(due or now, now) + command.delay_minutes)
    if changed == letter:
        raise BadInput("That changes nothing. Give a `fate`, a delay, or other words.")
    if changed.but(text=letter.text, paper=letter.paper, altered=letter.altered) != letter:
        # Only the umpire knows that troops have had their order, so it can still go astray.
        changed = changed.but(stage="riding", arrived_minute=None)
    changed = changed.but(touched_by=umpire.name, touched_at=state.seq + 1)
    label = f"{LABELS[command.fate]} of the {letter.kind} to {addressed_to(game, letter)}"
    return Decision([LetterSet(letter=changed)], label)


def _rewritten(game: Game, letter: Letter, command: Tamper) -> Letter:
    paper = letter.paper.but(
        sketch=letter.paper.sketch if command.sketch is None else command.sketch,
        troops=letter.paper.troops
        if command.troops is None
        else told(game, letter.side, letter.paper.place, command.troops),
    )
    changed = letter.but(text=letter.text if command.text is None else command.text.strip(), paper=paper)
    return letter if changed == letter else changed.but(altered=True)


def _fated(game: Game, letter: Letter, command: Tamper, now: float) -> Letter:
    match command.fate:
        case "lose":
            return letter.but(lost=True, captor=None)
        case "deliver":
            return letter.but(lost=False, due_minute=now)
        case "restore":
            return letter.but(lost=False, captor=None, due_minute=None)
        case "intercept":
            enemies = [seat.name for seat in game.players if seat.side != letter.side]
            captor = game.commander(command.captor).name if command.captor else next(iter(enemies), None)
            if captor not in enemies:
                raise Refused("Only an enemy can capture a dispatch. Name one of the other side's seats as `captor`.")
            return letter.but(lost=False, captor=captor, due_minute=now)
    return letter
