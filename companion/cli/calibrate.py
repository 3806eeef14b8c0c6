"""`companion calibrate`: measure a lens from pictures of a board."""

import json
import shlex
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import AsJson
from companion.cli.pictures import pictures_named
from companion.files.lens import lens_path, write_lens
from companion.game.values import Json
from companion.vision.lens.boards import board_named, name_of
from companion.vision.lens.calibration import Calibration, calibrate

BOARD_HELP = "Such as chessboard:9x6 or charuco:5x7:40/20:6X6_250. Default: whichever the pictures show."


def run(
    pictures: Annotated[list[Path], typer.Argument(metavar="PICTURE", help="Views of a board, or their folder.")],
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="What --lens will call the profile.")] = "camera",
    board: Annotated[str | None, typer.Option("--board", metavar="BOARD", help=BOARD_HELP)] = None,
    as_json: AsJson = False,
) -> None:
    """Make a lens profile from pictures of a board.

    `companion print calibration` makes one. Any ChArUco board or chessboard will do.
    """
    path = lens_path(name)
    files = [Path(one) for one in pictures_named(pictures)]
    result = calibrate(files, board_named(board) if board else None)
    write_lens(result.lens, path)
    print(json.dumps(_plain(result, path)) if as_json else _report(result, path))


def _plain(result: Calibration, path: Path) -> dict[str, Json]:
    return {
        "name": path.stem,
        "path": str(path),
        "board": name_of(result.board),
        **result.lens.plain(),
        "coverage": round(result.coverage, 2),
        "doubts": result.doubts,
        "used": [{"picture": str(one), "rms_px": round(error, 3)} for one, error in result.errors_px.items()],
        "skipped": [{"picture": str(one), "reason": reason} for one, reason in result.skipped.items()],
    }


def _report(result: Calibration, path: Path) -> str:
    lens = result.lens
    lines = [
        *(f"Skipped {picture}: {reason}" for picture, reason in result.skipped.items()),
        f"Board         {name_of(result.board)}, in {len(result.errors_px)} pictures",
        f"Frame         {lens.width_px} × {lens.height_px} px, of which the board covered {result.coverage:.0%}",
        f"Focal length  {lens.fx:.1f} px across, {lens.fy:.1f} px down",
        f"Centre        {lens.cx:.1f}, {lens.cy:.1f} px",
        f"Error         {lens.rms_px:.2f} px (root mean square)",
        *(f"Doubtful      {doubt}" for doubt in result.doubts),
        f"Saved as {path}. Use it with --lens {shlex.quote(path.stem)}",
    ]
    return "\n".join(lines)
