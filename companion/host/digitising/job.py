"""An album's long work, done for a browser in a child process that says how far it has come, a line at a time."""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path
from typing import BinaryIO, Literal

from companion.errors import CompanionError
from companion.game.values import Json
from companion.host.pipes import private_stdin
from companion.store.album_folder import AlbumFolder
from companion.store.folder import GameFolder

Step = Literal["gather", "read"]
CRASHED = "The picture reader crashed. What was done is kept: go on, or drop the picture that it was at."


class Job:
    def __init__(self, folder: AlbumFolder, step: Step) -> None:
        self.step = step
        self._said: dict[str, Json] = {"doing": "Starting", "share": 0.0, "problem": None}
        self._stopped = False
        command = [sys.executable, "-P", "-m", __name__, step, str(folder.game.path.absolute())]
        env = dict(os.environ) | {"PYTHONPATH": os.pathsep.join(sys.path)}
        self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env)
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    @property
    def running(self) -> bool:
        return self._listener.is_alive()

    def plain(self) -> dict[str, Json]:
        return {"step": self.step, "running": self.running, **self._said}

    def stop(self) -> None:
        self._stopped = True
        self._child.kill()
        self._listener.join()

    def _listen(self) -> None:
        with self._child as child:
            assert child.stdout
            for line in child.stdout:
                if line.startswith(b"{") and line.endswith(b"}\n"):
                    self._said = self._said | json.loads(line)
            if child.wait() and not self._stopped:
                self._said = self._said | {"problem": CRASHED}


def _say(**fields: Json) -> None:
    print(json.dumps(fields), flush=True)


def _end_with_the_server(pipe: BinaryIO) -> None:
    os.read(pipe.fileno(), 1)
    os._exit(1)


def _work(step: str, folder: AlbumFolder) -> None:
    # Imported here, so that the server need not load OpenCV.
    from companion.host.digitising import inbox
    from companion.host.digitising.gathering import gather
    from companion.host.digitising.reading import read_album

    def progress(doing: str, share: float) -> None:
        _say(doing=doing, share=round(share, 3))

    with folder.locked():
        gather(folder, files := inbox.in_line(folder), progress)
        for file in files:
            inbox.discard(file)
        if step == "read":
            read_album(folder, progress)


if __name__ == "__main__":
    threading.Thread(target=_end_with_the_server, args=(private_stdin(),), daemon=True).start()
    try:
        _work(sys.argv[1], AlbumFolder(GameFolder(Path(sys.argv[2]))))
    except CompanionError as error:
        _say(problem=str(error))
