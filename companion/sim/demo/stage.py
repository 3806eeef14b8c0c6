"""The blocks on the simulated table. Whenever they are moved, a new photograph lands in the camera's folder."""

import threading
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from companion.game.field.geometry import Place
from companion.game.proposing.blocks import Block, chores, wanted_block
from companion.game.truth.state import State
from companion.sim.table import SimulatedTable

PICTURES_KEPT = 5


class Stage:
    def __init__(self, table: SimulatedTable, pictures: Path, blocks: Mapping[str, Block]) -> None:
        self.blocks = blocks
        """What really stands on the table, which the game learns only through the camera."""
        self._table, self._pictures = table, pictures
        self._changed = threading.Condition()
        self._closed = False
        self._thread = threading.Thread(target=self._photograph, name="simulated table", daemon=True)
        self._thread.start()

    def move(self, places: Mapping[str, Place]) -> bool:
        """Moves those of the blocks that are on the table, and says whether there were any."""
        with self._changed:
            moved = {key: block.but(place=places[key]) for key, block in self.blocks.items() if key in places}
            return self._set(moved)

    def rearrange(self, changes: Mapping[str, Block | None]) -> bool:
        """Sets down these blocks and markers, lifts those given as None, and says whether that changes anything."""
        with self._changed:
            return self._set({key: block for key, block in changes.items() if block != self.blocks.get(key)})

    def do_chores(self, state: State) -> bool:
        """Sets the blocks as the game has them, and says whether there was anything to do."""
        with self._changed:
            moving = (one.unit for one in chores(state.world, state.blocks) if one.kind != "mark")
            return self._set({unit.id: wanted_block(unit) for unit in moving})

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join()

    def _set(self, changes: Mapping[str, Block | None]) -> bool:
        if changes:
            self.blocks = {key: block for key, block in {**self.blocks, **changes}.items() if block}
            self._changed.notify()
        return bool(changes)

    def _photograph(self) -> None:
        shown: Mapping[str, Block] | None = None
        for n in count(1):
            with self._changed:
                while self.blocks is shown and not self._closed:
                    self._changed.wait()
                if self._closed:
                    return
                shown = self.blocks
            draft = self._pictures / ".draft"
            draft.write_bytes(self._table.photograph((block.piece, block.place) for block in shown.values()))
            draft.rename(self._pictures / f"{n:06}.jpg")
            (self._pictures / f"{n - PICTURES_KEPT:06}.jpg").unlink(missing_ok=True)
