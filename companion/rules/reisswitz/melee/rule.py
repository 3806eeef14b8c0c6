"""Close combat: the defender's answer, the die that the odds give, and the throw."""

from companion.game.ruling.desk import Desk
from companion.game.ruling.working import BY_THE_UMPIRE, INVENTED, Result
from companion.rules.reisswitz.dice import Face, throw
from companion.rules.reisswitz.figures import ARTICLE, EDITION_E, EDITION_J, REPLICA_DICE, spaced
from companion.rules.reisswitz.melee import odds
from companion.rules.reisswitz.melee.arguments import Melee, Party, enemy_of
from companion.rules.reisswitz.melee.outcome import changed_fate, outcome
from companion.rules.reisswitz.melee.steps import defences_held, steps

RESPONSES = {"Stand": "stands", "Withdraw": "withdraws", "Counter-attack": "counter-attacks"}
NOTHING: Result = dict.fromkeys(
    (
        *("die", "odds", "favoured", "retires", "winner", "fate", "loser_points", "winner_points"),
        *("defend_after", "attack_after", "guns_taken", "second_line_swept", "waves_repulsed"),
    )
)


def melee(args: Melee, desk: Desk) -> Result:
    if args.response == "ask" and not args.winner:
        prompt = f"{args.defender_name}: the enemy is about to attack. What are your orders?"
        args = args.but(response=RESPONSES[desk.choice(args.defender_side, prompt, list(RESPONSES))])
    return NOTHING | {"response": args.response} | _fight(args, desk)


def _fight(args: Melee, desk: Desk) -> Result:
    if args.winner:
        fate = args.fate or "repulsed"
        desk.note("Decree", f"the {enemy_of(args.winner)} is {spaced(fate)}, in place of table and dice", BY_THE_UMPIRE)
        return outcome(args, enemy_of(args.winner), fate, desk)
    if args.response != "stands":
        desk.note("Defender", args.response, ARTICLE)
    if args.response == "withdraws":
        desk.summary = "The defender withdraws"
        return {"retires": "defender"}
    guns = args.arm("defender") == "artillery"
    if guns and "supported" in args.defender_with:
        desk.summary = "No fight: the supports of the guns must be beaten first"
        desk.note("Result", desk.summary, EDITION_J)
        return {"guns_taken": False}
    rung = odds.first_rung(args, desk)
    if abs(rung) < odds.OVERWHELMING:
        return _throw(args, _stepped(rung, args, desk), desk)
    if not guns:
        weaker = "defender" if rung > 0 else "attacker"
        desk.summary = f"The {weaker} must retire without a fight"
        desk.note("Result", desk.summary, ARTICLE)
        return {"retires": weaker}
    if defences_held(args, desk.tables) == "none":
        return outcome(args, "defender", "totally-defeated", desk)
    desk.note("Strength", f"but these have defences: {odds.in_words(odds.TOP)}", INVENTED)
    return _throw(args, _stepped(odds.TOP, args, desk), desk)


def _stepped(rung: int, args: Melee, desk: Desk) -> int:
    rung += steps(args, desk)
    if abs(rung) > odds.TOP:
        desk.note("Step", "the steps stop at Die V", INVENTED)
    return max(-odds.TOP, min(rung, odds.TOP))


def _throw(args: Melee, rung: int, desk: Desk) -> Result:
    die, favoured = odds.die_on(rung), odds.favoured_on(rung)
    chances = desk.tables[f"odds.{die}"]
    desk.note("Odds", f"{odds.in_words(rung)}, {chances.value}", chances)
    result = {"die": die, "odds": chances.value, "favoured": favoured}
    waves = args.waves if args.horse_against_foot and args.arm("attacker") == "cavalry" else 1
    for wave in range(1, waves + 1):
        face = throw(die, f"Wave {wave}" if waves > 1 else "Close combat", desk)
        loser = _beaten(face, favoured, desk)
        if loser == "defender":
            break
    if waves > 1:
        result["waves_repulsed"] = wave if loser == "attacker" else wave - 1
    misprinted = (die, face.number) == ("I", 5) and "cavalry-loses-18" in args.options
    return result | outcome(args, loser, changed_fate(args, loser, face.fate, desk), desk, misprinted)


def _beaten(face: Face, favoured: Party | None, desk: Desk) -> Party:
    colour = "white" if face.white else "black"
    if favoured is None:
        loser: Party = "attacker" if face.white else "defender"
        desk.note("Face", f"on Die I {colour} beats the {loser}", REPLICA_DICE)
        return loser
    loser = enemy_of(favoured) if face.white else favoured
    reason = "whom the odds are against" if face.white else "although the odds favour him"
    desk.note("Face", f"{colour} beats the {loser}, {reason}", EDITION_E.but(mark="derived"))
    return loser
