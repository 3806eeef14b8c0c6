"""The public Python interface. What is here keeps working in later releases; every other module may change."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from os import PathLike
from pathlib import Path

from pydantic_core import from_json, to_json

from companion.errors import BadInput, CompanionError
from companion.files.kit import find_kit, read_kit
from companion.files.maps import find_map
from companion.files.scenario import built_in_rules, find_scenario, load_rules, read_scenario
from companion.game.ruling.reckoning import reckon
from companion.game.values import Json
from companion.host.die import fair_die
from companion.store.folder import GameFolder

__all__ = [
    "BadInput",
    "CompanionError",
    "StoredGame",
    "import_game",
    "new_game",
    "open_game",
    "rule",
    "scan",
    "scenarios",
]

# Exports and recognition are imported where they are used: `companion rule` should not wait for them.

FilePath = str | PathLike[str]


def rule(
    game: str,
    procedure: str,
    args: Mapping[str, Json] | None = None,
    *,
    dice: Sequence[int] | None = None,
    tables: FilePath | None = None,
) -> dict[str, Json]:
    """One ruling outside any game, as `companion rule` prints it. With no `dice` the computer throws."""
    rules = load_rules(game, None if tables is None else Path(tables))
    return reckon(rules, procedure, args or {}, dice, fair_die)


def scenarios() -> list[dict[str, str]]:
    """The built-in scenarios, each as its `name` and `rules`."""
    return [{"name": name, "rules": rules} for name, rules in built_in_rules().items()]


def new_game(scenario: FilePath, data: FilePath) -> None:
    """Makes a game in the folder `data`, from a scenario file or a built-in scenario's name."""
    GameFolder(Path(data)).create(read_scenario(find_scenario(str(scenario))))


class StoredGame:
    """A game in a folder, which it never changes. A server may be running: each call reads the game as it is then."""

    def __init__(self, data: FilePath) -> None:
        self._folder = GameFolder(Path(data))
        with closing(self._folder.open_log()) as log:
            setup, seats = log.setup(), log.seats()
        self.name: str = setup.name
        self.rules: str = setup.rules
        self.seats: list[str] = list(seats)

    def record(self, seat: str | None = None) -> dict[str, Json]:
        """What `companion export --format json` writes: the whole game, or what that seat knew."""
        from companion.history.past import Past

        # A fresh copy, since a record shares what does not change from turn to turn.
        record: dict[str, Json] = from_json(to_json(Past.of(self._folder, seat).record))
        return record

    def turns(self, seat: str | None = None) -> list[dict[str, Json]]:
        """The record's turns, oldest first."""
        return list(self.record(seat)["turns"])

    def export(self, format: str, out: FilePath, *, seat: str | None = None) -> None:
        """As `companion export`."""
        from companion.history.exports import save

        save(self._folder, format, seat, Path(out))

    def branch(self, turn: int, data: FilePath) -> "StoredGame":
        """A new game in the folder `data` that goes on from that turn. Turn 0 is the opening."""
        from companion.history.branching import branch

        return StoredGame(branch(self._folder, turn, GameFolder(Path(data))).path)


def open_game(data: FilePath) -> StoredGame:
    """The game in the folder `data`."""
    return StoredGame(data)


def import_game(archive: FilePath, data: FilePath) -> StoredGame:
    """As `companion import`."""
    from companion.history.importing import import_archive

    return StoredGame(import_archive(Path(archive), GameFolder(Path(data))).path)


def scan(
    picture: FilePath, *, map: FilePath, kit: FilePath, map_width_mm: float | None = None
) -> list[dict[str, Json]]:
    """The pieces in one picture of a table, as `companion scan` prints them. `map` and `kit` are files or names."""
    from companion.vision.reader import TableReader
    from companion.vision.scan import scan as scan_frames

    found = find_map(str(map))
    if (width_mm := found.width_mm if map_width_mm is None else map_width_mm) is None:
        raise BadInput(f"The size of the map {map} is not known. Give its printed width as `map_width_mm`.")
    [scanned] = scan_frames(TableReader(found.picture, width_mm, read_kit(find_kit(str(kit)))), [str(picture)])
    if scanned.error:
        raise BadInput(scanned.error)
    return list(scanned.plain()["pieces"])
