"""Fire, pegged out on the Computing Table."""

from companion.game.ruling.desk import Desk
from companion.game.ruling.working import BY_THE_UMPIRE, Provenance, Result, number
from companion.rules.livermore.board import Peg, figure, in_series, nearest
from companion.rules.livermore.fire import scales
from companion.rules.livermore.fire.arguments import Fire
from companion.rules.livermore.forces.strength import left_after
from companion.rules.livermore.sources import ARTICLE

MOST_SCORES = 4
EXCLUSIVE = (
    ("recruits", "riflemen"),
    ("slow", "rapid"),
    ("marching", "rapid"),
    ("one-rank", "two-ranks"),
    ("standing", "kneeling", "mounted"),
    ("target-standing", "target-kneeling", "target-mounted"),
    ("target-line", "target-column"),
    ("uphill", "downhill"),
)


def fire(args: Fire, desk: Desk) -> Result:
    if args.pegged is None and (silence := _silence(args, desk)):
        desk.summary = f"No effect: {silence[0]}"
        desk.note("Result", desk.summary, silence[1])
        holes = dict.fromkeys(("start_hole", "factored_hole", "hole"))
        return {**holes, "casualties": 0, "exact": 0, "factored_exact": 0, "moves": []}
    peg = _started(args, desk)
    start_hole = peg.hole
    _factor(peg, args, desk)
    peg.reset_by_hand(args.pegged)
    factored_hole, factored_exact = peg.hole, peg.exact
    _chance(peg, start_hole, args, desk)
    casualties = peg.read("Killed and wounded")
    desk.summary = f"{figure(casualties)} killed and wounded"
    desk.amount = casualties, "men"
    return {
        "start_hole": start_hole,
        "factored_hole": factored_hole,
        "hole": peg.hole,
        "casualties": casualties,
        "exact": peg.exact,
        "factored_exact": factored_exact,
        "moves": peg.moves,
    }


def _silence(args: Fire, desk: Desk) -> tuple[str, Provenance] | None:
    """Why there is nothing to peg."""
    tables = desk.tables
    if args.base is None and args.range is not None:
        shot = scales.shot_of(args.weapon, args.shot, args.range, tables)
        if args.range > (limit := scales.limit_yards(args.weapon, shot, tables)):
            what = "canister" if shot == "canister" else f"the {args.weapon}"
            return f"{what} carries only {limit:,.0f} yards", ARTICLE
    if not _firing(args, desk) * left_after(args.fatigue, tables["fatigue.cost"].value):
        return "the firers are worth nothing", tables["loss.cost-a-score"]
    return None if args.minutes else ("they have no time to fire", BY_THE_UMPIRE)


def _firing(args: Fire, desk: Desk) -> float:
    return args.units * left_after(args.scores, desk.tables["loss.cost-a-score"].value)


def _started(args: Fire, desk: Desk) -> Peg:
    tables = desk.tables
    if args.base is not None:
        return Peg.at_number(desk, args.base, "Base", f"{figure(args.base)} men a minute", BY_THE_UMPIRE)
    if args.range is None:
        hole = args.pegged or 0
        return Peg(desk, hole, in_series(hole, tables), "Base", "as pegged", BY_THE_UMPIRE)
    shot = scales.shot_of(args.weapon, args.shot, args.range, tables)
    reading = scales.read(args.weapon, shot, min(args.range, scales.limit_yards(args.weapon, shot, tables)), tables)
    return Peg(desk, reading.hole, in_series(reading.hole, tables), "Scale", reading.text, reading.by)


def _factor(peg: Peg, args: Fire, desk: Desk) -> None:
    tables, conditions = desk.tables, [*args.conditions, *["carbines"] * (args.weapon == "carbine")]
    less = f", less {number(args.scores)} in scores" if args.scores else ""
    tired, fewer = tables["fatigue.cost"], tables["fire.target-score"]
    for label, factor, by in (
        (f"{number(args.units)} firing{less}", _firing(args, desk), tables["loss.cost-a-score"]),
        ("Fatigue", left_after(args.fatigue, tired.value), tired),
        ("Minutes", args.minutes, ARTICLE),
        ("Target's scores", left_after(min(args.target_scores, MOST_SCORES), fewer.value), fewer),
    ):
        if factor not in (0, 1):
            peg.multiply(label, factor, by)
    for name in dict.fromkeys(conditions):
        as_printed = "posture-of-target" in args.options and f"as-printed.{name}" in tables
        peg.multiply_by_each("as-printed" if as_printed else "condition", [name])
    peg.multiply_by_own(args.factors)
    for group in EXCLUSIVE:
        if len(both := [name for name in group if name in conditions]) > 1:
            desk.note("Warning", f"{' and '.join(both)} do not go together, yet each is counted", BY_THE_UMPIRE)


def _chance(peg: Peg, start_hole: int, args: Fire, desk: Desk) -> None:
    tables, pips = desk.tables, desk.die("Throw the large die for chance")
    steps, by = pips - 1, ARTICLE
    if args.weapon == "mitrailleuse":
        by = tables["guns.mitrailleuse-chance"]
        steps = nearest(steps * by.value["times"] - by.value["less"])
    # In plain arithmetic the die moves the scale's number along the series, and the factors multiply that.
    factor = in_series(start_hole + steps, tables) / in_series(start_hole, tables)
    peg.advance("Chance", f"the large die shows {pips}", steps, factor, by)
