"""The umpire's own ruling, which needs no table."""

from pydantic import Field

from companion.game.ruling.arguments import Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import BY_THE_UMPIRE, Result
from companion.game.truth.events import Sent, WorldEvent


class Decree(Arguments):
    text: str = Field(title="What happens", min_length=1, max_length=2000)
    report: bool = Field(True, title="Report it to their commander")


def decree(args: Decree, desk: Desk) -> Result:
    desk.note("Decree", args.text, BY_THE_UMPIRE)
    desk.summary = args.text
    return {"text": args.text}


def report(case: Case, args: Decree, result: Result, desk: Desk) -> list[WorldEvent]:
    sides = dict.fromkeys(unit.side for unit in (*case.units, *case.targets) if args.report)
    return [Sent(side=side, text=args.text) for side in sides]


DECREE = Procedure("decree", "Decree", Decree, decree, effects=report, takes="unit")
