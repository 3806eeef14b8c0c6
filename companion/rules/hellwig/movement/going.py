"""How far each arm goes, and over what ground."""

from companion.game.ruling.tables import Figure, Tables
from companion.rules.hellwig.position.options import Options
from companion.rules.hellwig.position.pieces import CAVALRY


def reach(kind: str, options: Options, tables: Tables) -> Figure:
    usual, short = tables[f"reach.{kind}"], tables["short.cavalry" if kind in CAVALRY else "short.others"]
    return short if options.short_marches and short.value < usual.value else usual


def going(kind: str, ground: str, options: Options, tables: Tables) -> Figure:
    """Whether that arm may `pass` such ground, and `stop` on it."""
    if is_rough(kind, ground, options):
        return tables["optional.rough"]
    if ground == "town" and (options.hold_towns or options.solid_towns):
        both = options.hold_towns and options.solid_towns
        return tables[f"optional.{'held-solid' if both else 'held' if options.hold_towns else 'solid'}-town"]
    if ground == "water" and kind == "wagon" and options.boats:
        return tables["optional.boats"]
    return tables[f"terrain.{ground}"]


def is_rough(kind: str, ground: str, options: Options) -> bool:
    """Ground that infantry alone can cross, with a shorter march."""
    return kind == "infantry" and (ground == "highland" or (ground == "marsh" and options.passable_marsh))


def spoken(kind: str) -> str:
    return kind.replace("-", " ")
