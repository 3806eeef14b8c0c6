"""The games: one folder each, of pure functions with their tables beside them as TOML.

A folder's package offers `Rules`, a class that is made from its tables and follows the RuleSet protocol.
"""

import pkgutil
from collections.abc import Mapping
from importlib import import_module

from companion.errors import BadInput
from companion.game.ruleset import RuleSet
from companion.game.ruling.tables import Tables
from companion.game.values import Json, hint


def names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)


def load(name: str, house_rules: Mapping[str, Json] | None = None, where: str = "The club's tables") -> RuleSet:
    game = name.strip().lower()
    if game not in names():
        raise BadInput(f"There are no rules called {name[:40]!r}; {hint(game, names())}")
    tables = Tables.of(f"{__name__}.free", f"{__name__}.{game}").overridden(house_rules or {}, where)
    rules: RuleSet = import_module(f"{__name__}.{game}").Rules(tables)
    return rules
