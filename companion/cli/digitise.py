"""`companion digitise`: make a game of the photographs or the video of a past one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.markup import escape
from rich.progress import Progress as Bars

from companion.cli.options import Host, NewData, Port
from companion.errors import BadInput
from companion.files.kit import find_kit, read_kit
from companion.files.maps import find_map
from companion.files.text import read_text
from companion.files.written_log import read_written_log
from companion.game.values import parse
from companion.host.digitising.following import Followed
from companion.host.digitising.gathering import gather
from companion.host.digitising.ground import with_map
from companion.host.digitising.kits import with_kit
from companion.host.digitising.progress import Progress
from companion.host.digitising.reading import read_album
from companion.host.digitising.sources import source_files
from companion.host.digitising.writing import write_game
from companion.server.address import DEFAULT_PORT, EVERYWHERE
from companion.store.album import Album, Readings
from companion.store.album_folder import AlbumFolder, list_album
from companion.store.folder import GameFolder
from companion.store.home import new_folder


def run(
    sources: Annotated[
        list[Path] | None, typer.Argument(metavar="SOURCE", help="Photos, folders of them, or videos.")
    ] = None,
    map_name: Annotated[
        str | None, typer.Option("--map", metavar="MAP", help="A scan of the map. Default: one pieced from the photos.")
    ] = None,
    map_width_mm: Annotated[
        float | None, typer.Option(metavar="W", help="The printed map's width. Without it, positions are shares.")
    ] = None,
    kit_name: Annotated[
        str | None, typer.Option("--kit", metavar="KIT", help="A kit.toml, or a taught or built-in kit's name.")
    ] = None,
    scale: Annotated[float | None, typer.Option(metavar="N", help="The map's scale: 8000 for 1:8000.")] = None,
    log: Annotated[Path | None, typer.Option(metavar="CSV", help="Rolls and notes: turn, dice, note.")] = None,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="The game's name.")] = None,
    data: NewData = None,
    review: Annotated[bool, typer.Option("--review", help="Then serve the pages for ordering and correcting.")] = False,
    host: Host = EVERYWHERE,
    port: Port = DEFAULT_PORT,
) -> None:
    """Make a game of the photos or video of a past one.

    Given again, it goes on from where it stopped.
    """
    folder = AlbumFolder(GameFolder(data) if data else new_folder(name or Album().name))
    if not folder.exists and (folder.game.log_path.exists() or not sources):
        raise BadInput(
            f"{folder.game.path} already holds a game. Name another folder."
            if sources
            else "There is nothing to digitise. Give photos, a folder of them, or a video."
        )
    if not folder.exists and (taken := folder.game.clashes()):
        raise BadInput(f"{folder.game.path} already has a {taken[0]}. Name an empty folder.")
    found = find_map(map_name) if map_name else None
    kit_path = find_kit(kit_name) if kit_name else None
    kit = kit_path and read_kit(kit_path)
    width_mm = found.width_mm if found and map_width_mm is None else map_width_mm
    given = {
        "name": name,
        "width_mm": width_mm,
        "scale": scale,
        "log": log and read_written_log(read_text(log), str(log)),
    }
    terms = parse(Album, {key: value for key, value in given.items() if value is not None}, "The game")
    others = [folder.game.path, *([found.picture] if found else []), *(kit.faces.values() if kit else [])]
    files = source_files(sources or [], others)
    try:
        with folder.locked(), _progress() as progress:
            album = folder.album().but(**{key: getattr(terms, key) for key in terms.model_fields_set})
            album = with_map(folder, album, found.picture, found.picture.name) if found else album
            folder.save(with_kit(folder, album, kit) if kit else album)
            album = gather(folder, files, progress)
            if not review:
                readings, followed = _made(folder, progress)
    except KeyboardInterrupt:
        typer.echo(f"Stopped, and nothing is lost. Give the command again with --data {_quoted(folder)}", err=True)
        raise typer.Exit(130) from None
    if review:
        from companion.cli.games import serve_home  # Only now is the server worth loading.

        serve_home(f"/digitise?album={list_album(folder)}", host, port)
    else:
        skipped = {one.name: album.skipped[one.name] for one in files if one.name in album.skipped}
        print("\n".join(_account(folder, album.but(skipped=skipped), readings, followed)))


def _made(folder: AlbumFolder, progress: Progress) -> tuple[Readings, Followed]:
    try:
        return read_album(folder, progress), write_game(folder)
    except BadInput as error:
        if folder.album().kept:
            raise BadInput(f"{error} To review: companion digitise --data {_quoted(folder)} --review") from None
        raise


def _account(folder: AlbumFolder, album: Album, readings: Readings, followed: Followed) -> Iterator[str]:
    problems = {one.name: problem for one in album.kept if (problem := readings.pictures[one.id].problem)}
    for name, problem in (album.skipped | problems).items():
        yield f"Skipped {name}. {problem}"
    yield from readings.map.remarks
    turns, positions = followed.turns, [one for turn in followed.turns for one in turn.positions]
    yield (
        f"Pictures: {sum(len(turn.pictures) for turn in turns)}. Turns: {len(turns)}. "
        f"Units: {len({one.unit for one in positions})}. Positions: {len(positions)}, "
        f"{sum(bool(one.block.doubt) for one in positions)} of them doubtful."
    )
    if album.map is None:
        yield "The map is pieced together from the pictures. Ground that none shows bare is hatched."
    if album.width_mm is None:
        yield "The map's width is not known, so positions are shares of the map."
    if not (album.kit or album.examples):
        yield "With no kit, no piece was looked for. In the review, tap one of each type, or place them by hand."
    if late := sum(one.turn > len(turns) for one in album.log):
        yield f"Rows of the log that come after the last turn, and are put in it: {late}."
    yield f"Review it with: companion digitise --data {_quoted(folder)} --review"


def _quoted(folder: AlbumFolder) -> str:
    return f'"{folder.game.path}"'


@contextmanager
def _progress() -> Iterator[Progress]:
    """Bars on a terminal. Elsewhere a line for each tenth, but only on stdout, so that an error stands alone."""
    console, said = Console(), set[tuple[str, int]]()
    with Bars(console=console, transient=True, disable=not console.is_terminal) as bars:
        task = bars.add_task("Starting", total=1)

        def progress(doing: str, share: float) -> None:
            bars.update(task, description=escape(doing), completed=share)
            if not console.is_terminal and (step := (doing, int(10 * share))) not in said:
                said.add(step)
                print(f"{doing}: {share:.0%}", flush=True)

        yield progress
