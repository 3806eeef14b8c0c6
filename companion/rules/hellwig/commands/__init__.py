"""Hellwig's commands."""

from companion.game.ruleset import Command
from companion.rules.hellwig.commands.moves import (
    MOVES,
    Aimed,
    ChangeFront,
    ClearSpike,
    Deed,
    Dismount,
    Entrench,
    Fire,
    LayBridge,
    Level,
    LiftBridge,
    March,
    MarchCorps,
    Move,
    Pass,
    Reinforce,
    Remount,
    Spike,
    TheMarch,
    Wheel,
)
from companion.rules.hellwig.commands.seats import Enter, Plan, Resign
from companion.rules.hellwig.commands.seen import ILLEGAL, Impossible, Shown, Unveiled
from companion.rules.hellwig.commands.set_up import Deploy, Deployed, Paint, Screen

__all__ = [
    "COMMANDS",
    "ILLEGAL",
    "MOVES",
    "Aimed",
    "ChangeFront",
    "ClearSpike",
    "Deed",
    "Deploy",
    "Deployed",
    "Dismount",
    "Enter",
    "Entrench",
    "Fire",
    "Impossible",
    "LayBridge",
    "Level",
    "LiftBridge",
    "March",
    "MarchCorps",
    "Move",
    "Paint",
    "Pass",
    "Plan",
    "Reinforce",
    "Remount",
    "Resign",
    "Screen",
    "Shown",
    "Spike",
    "TheMarch",
    "Unveiled",
    "Wheel",
]

COMMANDS: tuple[type[Command], ...] = (*MOVES, Resign, Plan, Deploy, Deployed, Screen, Paint, Enter)
