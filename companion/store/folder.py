"""A game's folder: its log, with copies of the map, the kit and the club's tables."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from companion.errors import BadInput, Unavailable
from companion.files.durable import sync as sync
from companion.files.kit import Kit
from companion.files.scenario import Scenario, load_rules
from companion.game.setup import Game
from companion.store.kits import kit_toml
from companion.store.log import Log

LOG_NAME = "game.sqlite"


@dataclass(frozen=True)
class GameFolder:
    path: Path

    @property
    def log_path(self) -> Path:
        return self.path / LOG_NAME

    @property
    def map_path(self) -> Path:
        """The map as it was given, for the camera. Pictures are read by their content, whatever their extension."""
        return self.path / "map.original"

    @property
    def page_map_path(self) -> Path:
        return self.path / "map.page.jpg"

    @property
    def tiles_path(self) -> Path:
        """A cache. Being hidden, it is left out of backups."""
        return self.path / ".map.tiles.zip"

    @property
    def standing_path(self) -> Path:
        """A cache of the turn and the time, for the list of games."""
        return self.path / ".standing.json"

    @property
    def archived_path(self) -> Path:
        """An empty file, there while the game is out of the list."""
        return self.path / "archived"

    @property
    def kit_path(self) -> Path:
        return self.path / "game-kit" / "kit.toml"

    @property
    def pictures_path(self) -> Path:
        """A digitised game's pictures, cropped to the map and holding nothing but pixels."""
        return self.path / "pictures"

    @property
    def notes_path(self) -> Path:
        """Photos of paper notes."""
        return self.path / "notes"

    @property
    def replay_opened_path(self) -> Path:
        """There once the umpire has opened the replay to the players."""
        return self.path / "replay-opened.json"

    @property
    def tables_path(self) -> Path:
        return self.path / "house-rules.toml"

    @property
    def address_path(self) -> Path:
        """Where the last server on this folder could be reached."""
        return self.path / "server.address"

    @property
    def lock_path(self) -> Path:
        return self.path / "server.lock"

    def last_played(self) -> float:
        """When a server last opened it, or else when it was made. It serves only to order a list."""
        return (self.address_path if self.address_path.exists() else self.log_path).stat().st_mtime

    def set_archived(self, archived: bool) -> None:
        try:
            if archived:
                self.archived_path.touch()
            else:
                self.archived_path.unlink(missing_ok=True)
            sync(self.path)
        except OSError as error:
            raise Unavailable(f"Cannot write in {self.path}: {error.strerror}. Check its permissions.") from None

    def open_log(self) -> Log:
        if not self.log_path.is_file():
            raise BadInput(f"There is no game in {self.path}. Start one: companion new SCENARIO --data {self.path}")
        return Log.open(self.log_path)

    def game(self, log: Log) -> Game:
        setup = log.setup()
        return Game(setup, load_rules(setup.rules, self.tables_path if self.tables_path.is_file() else None))

    def page_map(self) -> bytes:
        try:
            return self.page_map_path.read_bytes()
        except OSError as error:
            raise Unavailable(f"Cannot read {self.page_map_path}: {error.strerror}. Restore it from a copy.") from None

    def clashes(self) -> list[str]:
        """The names of what is there already, and would be replaced by a digitised game's files."""
        own = self.map_path, self.page_map_path, self.kit_path.parent, self.pictures_path
        return [path.name for path in own if path.exists()]

    def create(self, scenario: Scenario) -> None:
        """Makes the game whole or not at all, and overwrites nothing."""
        with self.made_whole() as draft:
            draft._fill(scenario)

    @contextmanager
    def made_whole(self) -> Iterator["GameFolder"]:
        """Gives a hidden draft to fill. Its files move into this folder only if all goes well."""
        if self.log_path.exists():
            raise BadInput(
                f"{self.path} already holds a game. Resume it with `companion serve`, or name another folder."
            )
        was_there = os.path.lexists(self.path)
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self.path, prefix=".new-") as scratch:
                yield GameFolder(Path(scratch))
                self._move_in(Path(scratch))
            sync(self.path)
        except OSError as error:
            raise Unavailable(f"Cannot make a game in {self.path}: {error.strerror}. Name another folder.") from None
        finally:
            if not was_there:
                with suppress(OSError):
                    self.path.rmdir()

    def _move_in(self, draft: Path) -> None:
        # The log goes last: a folder holds a game only once everything else is there.
        names = sorted((entry.name for entry in draft.iterdir()), key=lambda name: name == LOG_NAME)
        if taken := [name for name in names if os.path.lexists(self.path / name)]:
            raise BadInput(f"{self.path} already has a {taken[0]}. Name an empty folder.")
        for inner in draft.rglob("*"):
            sync(inner)
        for name in names:
            (draft / name).rename(self.path / name)

    def _fill(self, scenario: Scenario) -> None:
        shutil.copyfile(scenario.map_path, self.map_path)
        self.page_map_path.write_bytes(scenario.page_map)
        write_kit(scenario.kit, self.kit_path)
        if scenario.tables_path:
            shutil.copyfile(scenario.tables_path, self.tables_path)
        self.log_path.touch(0o600)  # It holds the seats' tokens.
        Log.create(self.log_path, scenario.game.setup, scenario.opening).close()


def write_kit(kit: Kit, path: Path) -> None:
    path.parent.mkdir()
    faces = {name: f"face-{n}{kit.faces[name].suffix.lower()}" for n, name in enumerate(kit.pieces, 1)}
    for name, face in faces.items():
        shutil.copyfile(kit.faces[name], path.parent / face)
    path.write_text(kit_toml(kit.name, [(kit.pieces[name], face) for name, face in faces.items()]), encoding="utf-8")
