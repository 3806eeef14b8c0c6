"""Readings of the table, one at a time: uploaded, asked for, or taken when a camera's picture comes to rest."""

import logging
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.devices.cameras.names import name_cameras
from companion.errors import BadInput, CompanionError, Refused, Unavailable
from companion.files.lens import Lens
from companion.game.proposing.readings import DeviceStatus, Expected
from companion.host.eye.child import END_WITHIN_S, Child
from companion.host.eye.dice_watch import DiceWatch
from companion.host.eye.messages import (
    AnyNews,
    DiceLook,
    Look,
    News,
    ReadCamera,
    ReadDice,
    ReadPicture,
    Setup,
    UnreadFrame,
)
from companion.host.eye.monitor import Monitor

MOST_IN_HAND = 4
WATCH_EVERY_S = 0.2
LONGEST_PAUSE_S = 30.0

_log = logging.getLogger(__name__)


class Eye:
    """`expected` is called just before each reading, and `on_look` returns before the next begins."""

    def __init__(
        self,
        map_path: Path,
        map_width_mm: float,
        kit_path: Path,
        cameras: Sequence[str],
        expected: Callable[[], Sequence[Expected]],
        on_look: Callable[[Look], None],
        on_status: Callable[[tuple[DeviceStatus, ...]], None],
        lenses: Mapping[str, Lens] | None = None,
        dice: DiceWatch | None = None,
    ) -> None:
        """`lenses` are by source."""
        sources = name_cameras([*cameras, dice.source] if dice else cameras)
        named_lenses = {name: lenses[source] for name, source in sources.items() if lenses and source in lenses}
        self._child = Child(Setup(map_path, map_width_mm, kit_path, sources, named_lenses))
        self._expected, self._on_look = expected, on_look
        self._trays = {name: dice for name, source in sources.items() if dice and source == dice.source}
        self._cameras = [name for name in sources if name not in self._trays]
        self._monitor = Monitor({name: "dice" if name in self._trays else "camera" for name in sources}, on_status)
        self._one_at_a_time = threading.Lock()
        self._places = threading.BoundedSemaphore(MOST_IN_HAND)
        self._pause_s = WATCH_EVERY_S
        self._closing = threading.Event()
        self._watcher = threading.Thread(target=self._watch, name="eye", daemon=True)

    def start(self) -> None:
        if self._cameras or self._trays:
            self._watcher.start()

    def latest_jpeg(self, camera: str) -> bytes | None:
        """With the readings drawn on it, or as it came if it could not be read."""
        return self._monitor.jpegs.get(camera)

    def read_picture(self, data: bytes) -> None:
        with self._turn():
            self._on_look(self._child.ask(ReadPicture(data, tuple(self._expected())), Look))

    def read_cameras(self) -> None:
        """Read every camera's newest frame. It is enough that one shows the map; the others' statuses say why not."""
        if not self._cameras:
            raise Refused("There is no camera. Send a photograph of the table, or choose a camera under Devices.")
        faults: list[CompanionError] = []
        with self._turn():
            for name in self._cameras:
                try:
                    self._on_look(self._look(name, newest=True))
                except (BadInput, Refused) as fault:
                    faults.append(fault)
        if len(faults) == len(self._cameras):
            raise next((fault for fault in faults if isinstance(fault, BadInput)), faults[0])

    def close(self) -> None:
        self._closing.set()
        self._child.close()
        if self._watcher.is_alive():
            self._watcher.join(END_WITHIN_S)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise Unavailable(f"{MOST_IN_HAND} pictures are waiting to be read. Send this one again in a moment.")
        try:
            with self._one_at_a_time:
                yield
        finally:
            self._places.release()

    def _watch(self) -> None:
        """Asking for news is also what finds a child that has hung, and replaces one that has died."""
        with self._one_at_a_time:
            self._show()
        while not self._closing.wait(WATCH_EVERY_S):
            try:
                with self._one_at_a_time:
                    self._read_what_has_come_to_rest()
            except Exception as error:
                _log.log(logging.DEBUG if isinstance(error, CompanionError) else logging.ERROR, error, exc_info=True)
                # A picture that kills the child may kill the next one too.
                self._pause_s = min(2 * self._pause_s, LONGEST_PAUSE_S)
                self._closing.wait(self._pause_s)

    def _read_what_has_come_to_rest(self) -> None:
        at_rest = self._news().at_rest
        for name, watch in self._trays.items():
            with suppress(BadInput, Refused):
                self._watch_tray(name, watch, name in at_rest)
        for name in filter(self._cameras.__contains__, at_rest):
            with suppress(BadInput, Refused):
                self._on_look(self._look(name, newest=False))
                self._pause_s = WATCH_EVERY_S

    def _watch_tray(self, name: str, watch: DiceWatch, at_rest: bool) -> None:
        if not self._monitor.is_connected(name):
            watch.knows_the_tray = False
        elif not watch.knows_the_tray:
            watch.begin(())  # A folder may have no picture yet.
            watch.begin(self._look_at_dice(name, newest=True).dice)
        elif at_rest:
            watch.see(name, self._look_at_dice(name, newest=False))
        else:
            watch.nothing_new()

    def _news(self) -> News:
        try:
            news = self._child.ask(AnyNews(), News)
        except Unavailable as error:
            self._monitor.lose_all(str(error))
            raise
        else:
            self._monitor.take_links(news.statuses)
        finally:
            self._show()
        if news.stuck and not news.at_rest:
            self._child.stop()
        return news

    def _look(self, name: str, newest: bool) -> Look:
        with self._monitored(name):
            look = self._child.ask(ReadCamera(name, newest, tuple(self._expected())), Look)
            self._monitor.take_frame(name, look.overlay_jpeg, quality=look.quality)
        return look

    def _look_at_dice(self, name: str, newest: bool) -> DiceLook:
        with self._monitored(name):
            look = self._child.ask(ReadDice(name, newest), DiceLook)
            self._monitor.take_frame(name, look.overlay_jpeg, faces="".join(str(die.value) for die in look.dice))
        return look

    @contextmanager
    def _monitored(self, name: str) -> Iterator[None]:
        try:
            yield
        except (BadInput, Unavailable) as error:
            self._monitor.take_frame(name, error.jpeg if isinstance(error, UnreadFrame) else b"", str(error))
            raise
        finally:
            self._show()

    def _show(self) -> None:
        if not self._closing.is_set():
            self._monitor.show()
