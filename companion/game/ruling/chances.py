"""The exact chance of each outcome of a ruling, found by running its procedure against every answer."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any, NamedTuple

from companion.errors import CompanionError
from companion.game.ruling.desk import Desk, Unanswered
from companion.game.ruling.measuring import arguments_of
from companion.game.ruling.pending import Pending
from companion.game.ruling.procedure import Procedure
from companion.game.ruling.tables import Tables
from companion.game.values import Json

MOST_RUNS = 3000
MOST_RUNS_OF_A_FIELD = 10_000
MOST_ANSWERS = 60
"""In a row. A die that is thrown until it shows something, and never called blank, would have no end."""
TOO_MANY = "There are too many ways for the dice to fall to give exact chances. Rule on fewer troops at once."
ASSUMED = "Questions on the way are taken to get their likeliest answer."

Faces = tuple[int, ...]
Choices = tuple[str, ...]


class Outcome(NamedTuple):
    text: str
    amount: tuple[float, str] | None = None


Spread = dict[Outcome, Fraction]


class _TooMany(Exception):
    pass


def chances(
    procedure: Procedure[Any], args: Any, tables: Tables, faces: Sequence[int] = (), choices: Sequence[str] = ()
) -> dict[str, Json]:
    """One case, or one for each answer if a side is asked before the next throw. No case if there are too many."""
    return _Search(procedure, args, tables, MOST_RUNS).chances(tuple(faces), tuple(choices))


def chances_by_line(procedure: Procedure[Any], tables: Tables, pending: Pending) -> list[dict[str, Json]]:
    """The lines take the faces so far in their order."""
    faces, choices, runs_left = pending.faces, pending.choices, MOST_RUNS_OF_A_FIELD
    lines = []
    for line in pending.lines:
        search = _Search(procedure, arguments_of(procedure, line), tables, min(MOST_RUNS, runs_left))
        lines.append({"units": line.units, "targets": line.targets, **search.chances(faces, choices)})
        desk, stop = search.run(faces, choices)
        faces, choices = ((), ()) if stop else (faces[len(desk.thrown) :], choices[len(desk.chosen) :])
        runs_left -= search.runs
    return lines


class _Search:
    def __init__(self, procedure: Procedure[Any], args: Any, tables: Tables, most_runs: int) -> None:
        self._procedure, self._args, self._tables, self._most_runs = procedure, args, tables, most_runs
        self._known: dict[Hashable, Spread] = {}
        self._assumed = False
        self._given = 0
        self.runs = 0

    def run(self, faces: Faces, choices: Choices) -> tuple[Desk, Unanswered | None]:
        desk = Desk(self._tables, faces, choices)
        self.runs += 1
        try:
            self._procedure.run(self._args, desk)
        except Unanswered as stop:
            return desk, stop
        return desk, None

    def chances(self, faces: Faces, choices: Choices) -> dict[str, Json]:
        desk, stop = self.run(faces, choices)
        self._given = desk.answers
        try:
            if stop and not stop.question.dice:
                cases = [_case(one, self._after(faces, (*choices, one))) for one in stop.question.options]
            else:
                cases = [_case(None, self._from(faces, choices, desk, stop))]
        except _TooMany:
            return {"exact": False, "cases": [], "remark": TOO_MANY}
        return {"exact": True, "cases": cases, "remark": ASSUMED if self._assumed else None}

    def _after(self, faces: Faces, choices: Choices) -> Spread:
        """Empty if the last throw was a blank."""
        if self.runs >= self._most_runs:
            raise _TooMany
        try:
            desk, stop = self.run(faces, choices)
        except CompanionError as refusal:
            return {Outcome(str(refusal)): Fraction(1)}
        if desk.answers - self._given > MOST_ANSWERS:
            raise _TooMany
        return {} if stop and desk.blank_at == desk.answers else self._from(faces, choices, desk, stop)

    def _from(self, faces: Faces, choices: Choices, desk: Desk, stop: Unanswered | None) -> Spread:
        if stop is None:
            return {Outcome(desk.outcome or desk.summary, desk.amount): Fraction(1)}
        if not (desk.standing and desk.standing[0] == desk.answers == len(faces) + len(choices)):
            return self._asked(faces, choices, stop)
        key = desk.standing[1], stop.question
        if key not in self._known:
            self._known[key] = self._asked(faces, choices, stop)
        return self._known[key]

    def _asked(self, faces: Faces, choices: Choices, stop: Unanswered) -> Spread:
        if not stop.question.dice:
            if stop.likely is None:
                return {Outcome(f"It comes to a question: {stop.question.prompt}"): Fraction(1)}
            self._assumed = True
            return self._after(faces, (*choices, stop.likely))
        spread: Spread = defaultdict(Fraction)
        counted = 0
        for throw, ways in self._throws(stop):
            following = self._after(faces + throw, choices)
            counted += ways if following else 0
            for outcome, chance in following.items():
                spread[outcome] += chance * ways
        if not counted:
            raise _TooMany
        return {outcome: weight / counted for outcome, weight in spread.items()}

    def _throws(self, stop: Unanswered) -> Iterator[tuple[Faces, int]]:
        """Each throw that is worth trying, with the number of throws that it stands for."""
        count, sides, room = stop.question.dice, range(1, stop.question.sides + 1), self._most_runs - self.runs
        if stop.worth is None:
            if len(sides) ** count > room:
                raise _TooMany
            often = stop.question.ways or [[1] * len(sides)] * count
            throws = product(sides, repeat=count)
            weighed = ((one, prod(often[n][face - 1] for n, face in enumerate(one))) for one in throws)
            return (one for one in weighed if one[1])
        ways: Counter[Fraction | int] = Counter({0: 1})
        sample: dict[Fraction | int, Faces] = {0: ()}
        for n in range(count):
            worths = {face: stop.worth(n, face) for face in sides}
            before, samples, ways, sample = ways, sample, Counter(), {}
            for total, (face, worth) in product(before, worths.items()):
                ways[total + worth] += before[total]
                sample[total + worth] = (*samples[total], face)
            if len(ways) > room:
                raise _TooMany
        return ((sample[total], ways[total]) for total in sorted(ways))


def _case(answer: str | None, spread: Spread) -> dict[str, Json]:
    amounts = {one: one.amount for one in spread if one.amount}
    mean = None
    if amounts and len(amounts) == len(spread):
        value = sum(Fraction(amount) * spread[one] for one, (amount, _) in amounts.items())
        mean = {"value": float(value), "of": next(iter(amounts.values()))[1]}
    by_text: dict[str, Fraction] = defaultdict(Fraction)
    for one in sorted(spread, key=amounts.__getitem__) if mean else spread:
        by_text[one.text] += spread[one]
    listed = by_text.items() if mean else sorted(by_text.items(), key=lambda one: -one[1])
    outcomes = [{"text": text, "chance": str(chance), "share": float(chance)} for text, chance in listed]
    return {"answer": answer, "outcomes": outcomes, "mean": mean}
