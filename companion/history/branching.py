"""A new game that goes on from a turn of an old one, which stays as it is."""

import shutil
from contextlib import closing

from companion.errors import Refused
from companion.history.contents import FOR_PLAY, files_of, write_log
from companion.history.moments import Turns, steps
from companion.history.past import Records
from companion.store.folder import GameFolder
from companion.store.home import new_folder

LONGEST_NAME = 170


def branch(folder: GameFolder, turn: int, into: GameFolder | None = None, through: int | None = None) -> GameFolder:
    """The game as that turn last stood, or with turn 0 as it was set out. By default it joins the home's games."""
    with closing(folder.open_log()) as log:
        game, turns = folder.game(log), Turns()
        for _, state in steps(game, Records(log, through)):
            turns.take(state)
        ends = {0: 1} | {one.state.world.clock.turn: one.state.seq for one in turns.moments}
        if turn not in ends:
            raise Refused(f"Nothing was played in turn {turn}. Choose a turn of the replay, from 0 to {max(ends)}.")
        name = f"{game.setup.name[:LONGEST_NAME]} (from {f'turn {turn}' if turn else 'the start'})"
        into = into or new_folder(name)
        with into.made_whole() as draft:
            for path in files_of(folder, FOR_PLAY):
                copy = draft.path / path.relative_to(folder.path)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)
            write_log(draft, game.setup.but(name=name), iter(Records(log, ends[turn])))
    return into
