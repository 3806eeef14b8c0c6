"""The child's work: it holds the cameras and the table reader, and never sees the game."""

from functools import cached_property

from companion.devices.cameras.camera import Frame
from companion.devices.cameras.sources import open_camera
from companion.errors import BadInput
from companion.files.kit import read_kit
from companion.files.pictures import decode_picture
from companion.game.proposing.readings import DeviceStatus, Expected
from companion.host.eye.messages import (
    AnyNews,
    DiceLook,
    Look,
    News,
    ReadCamera,
    ReadDice,
    ReadPicture,
    Request,
    SeenDie,
    Setup,
    UnreadFrame,
)
from companion.vision.dice import dice_overlay, read_throw
from companion.vision.drawing import jpeg
from companion.vision.lens.undistorter import Undistorter
from companion.vision.reader import TableReader


class Lookout:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._cameras = {name: open_camera(source) for name, source in setup.cameras.items()}
        self._undistorters: dict[str, Undistorter] = {}

    def answer(self, request: Request) -> News | Look | DiceLook:
        match request:
            case AnyNews():
                return self._news()
            case ReadPicture(data, expected):
                return self._look(decode_picture(data), expected)
            case ReadCamera(name, newest, expected):
                return self._look_through(name, self._frame(name, newest), expected)
            case ReadDice(name, newest):
                return _look_at_dice(self._frame(name, newest))

    @cached_property
    def _reader(self) -> TableReader:
        """Made at the first picture, so that a fault in the map or the kit is that picture's answer."""
        return TableReader(self._setup.map_path, self._setup.map_width_mm, read_kit(self._setup.kit_path))

    def _frame(self, camera: str, newest: bool) -> Frame:
        return self._cameras[camera].newest() if newest else self._cameras[camera].rested()

    def _look_through(self, camera: str, frame: Frame, expected: tuple[Expected, ...]) -> Look:
        try:
            return self._look(self._undistorted(camera, frame), expected)
        except BadInput as error:
            unread = UnreadFrame(str(error))
            unread.jpeg = jpeg(frame)
            raise unread from None

    def _undistorted(self, camera: str, frame: Frame) -> Frame:
        if camera not in self._setup.lenses:
            return frame
        if camera not in self._undistorters:
            self._undistorters[camera] = Undistorter(self._setup.lenses[camera])
        return self._undistorters[camera].straighten(frame)

    def _look(self, frame: Frame, expected: tuple[Expected, ...]) -> Look:
        look = self._reader.read(frame, expected)
        return Look(look.reading, look.straightened_jpeg(), look.overlay_jpeg(), expected, look.quality)

    def _news(self) -> News:
        conditions = {name: camera.condition() for name, camera in self._cameras.items()}
        return News(
            statuses=tuple(
                DeviceStatus(name, "camera", one.connected, problem=one.problem) for name, one in conditions.items()
            ),
            at_rest=tuple(name for name, one in conditions.items() if one.at_rest),
            stuck=any(one.stuck for one in conditions.values()),
        )


def _look_at_dice(frame: Frame) -> DiceLook:
    throw = read_throw(frame)
    # Like dice are not taken by size, since a face's pips may sway how large it seems.
    in_order = throw.dice if throw.sizes_differ else sorted(throw.dice, key=lambda die: die.centre_px)
    dice = tuple(SeenDie(die.value, die.size_px, die.centre_px) for die in in_order)
    return DiceLook(dice, throw.doubt is not None, jpeg(dice_overlay(frame, throw.dice)))
