"""What a scene is given: a browser, games to open in it, and a place for its pictures."""

from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import mkdtemp

from companion import api
from tests.browser.room import Room
from tests.served import Served

JPEG_QUALITY = 75
SETTLE_MS = 1000


class Studio:
    def __init__(self, browser, scratch):
        self.browser, self.scratch = browser, scratch

    @contextmanager
    def room(self, scenario=None, *options):
        """Serves a scenario, or with none the demo."""
        folder = Path(mkdtemp(dir=self.scratch)) / "game"
        if scenario:
            api.new_game(scenario, folder)
        with (
            Served(folder, *options, verb="serve" if scenario else "demo") as server,
            closing(Room(self.browser, server)) as room,
        ):
            yield room
            assert not room.faults, room.faults

    def path(self, name):
        return Path(__file__).with_name(f"{name}.jpg")

    def shoot(self, page, name, **options):
        page.wait_for_timeout(SETTLE_MS)
        page.screenshot(path=self.path(name), quality=JPEG_QUALITY, **options)
