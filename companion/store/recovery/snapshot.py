"""A game's state at one record, so that opening need not replay those before. It is a cache, and may be deleted.

Only a pickle keeps what the steps of undo share. Reading one can run anything, so it is signed, with a key that never
leaves this machine's home folder, and the signature covers the code that made it. Any other is passed over unread.
"""

import hashlib
import hmac
import io
import pickle
import secrets
import struct
import sys
from contextlib import suppress
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any

import pydantic
import shapely

import companion.game
from companion.files.home import home_path
from companion.game.field.terrain import Feature, Terrain
from companion.game.knowing.knowledge import Knowledge
from companion.game.setup import Game
from companion.game.truth.state import State, blank, replayed
from companion.game.truth.world import World
from companion.store.folder import GameFolder
from companion.store.log import Log

KEY_BYTES = SIGNATURE_BYTES = 32
_HEAD = struct.Struct("<QI")
"""The record that it was taken at, and the log's checksum up to there."""


def snapshot_path(folder: GameFolder) -> Path:
    return folder.path / ".snapshot"


def latest_state(folder: GameFolder, game: Game, log: Log) -> State:
    start = read_snapshot(folder, log) or blank(game)
    return replayed(start, log.records(after=start.seq))


def read_snapshot(folder: GameFolder, log: Log) -> State | None:
    """None unless this release made it, on this machine, from the very records that the log has now."""
    try:
        key, signed = _key(), memoryview(snapshot_path(folder).read_bytes())
    except OSError:
        return None
    signature, body = signed[:SIGNATURE_BYTES], signed[SIGNATURE_BYTES:]
    if not hmac.compare_digest(signature, hmac.digest(key, body, "sha256")):
        return None
    seq, checksum = _HEAD.unpack_from(body)
    if seq > log.last_seq() or checksum != log.checksum(seq):
        return None
    state: State = pickle.loads(body[_HEAD.size :])
    return state


def write_snapshot(folder: GameFolder, log: Log, state: State) -> None:
    """It is not synced: one that a power cut has torn fails its signature."""
    body = io.BytesIO()
    body.write(_HEAD.pack(state.seq, log.checksum(state.seq)))
    pickler = pickle.Pickler(body, pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = {
        Terrain: lambda terrain: (Terrain, (terrain.features,)),
        **dict.fromkeys((World, Knowledge, Feature), _without_caches),
    }
    pickler.dump(state)
    draft = folder.path / ".snapshot.part"
    try:
        draft.touch(0o600)
        with draft.open("wb") as file:
            file.write(hmac.digest(_key(), body.getbuffer(), "sha256"))
            file.write(body.getbuffer())
        draft.replace(snapshot_path(folder))
    finally:
        draft.unlink(missing_ok=True)


def _without_caches(value: Any) -> tuple[type, tuple[object, ...]]:
    return type(value), tuple(getattr(value, field.name) for field in fields(value))


def _key() -> bytes:
    release, path = _release(), home_path() / ".snapshot.key"
    with suppress(FileNotFoundError):
        if len(secret := path.read_bytes()) == KEY_BYTES:
            return secret + release
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o600)
    path.write_bytes(secret := secrets.token_bytes(KEY_BYTES))
    return secret + release


@cache
def _release() -> bytes:
    """Of the code that makes a state. It is worked out on first opening, before an upgrade can replace the files."""
    digest = hashlib.sha256(f"{sys.version} {pydantic.VERSION} {shapely.__version__}".encode())
    for path in (Path(__file__), *sorted(Path(companion.game.__file__).parent.rglob("*.py"))):
        digest.update(path.read_bytes())
    return digest.digest()
