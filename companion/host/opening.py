"""A stored game, opened for play."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from filelock import FileLock, Timeout

from companion.errors import Refused, Unavailable
from companion.host.collector import give_memory_back, uncollected
from companion.host.session import Session
from companion.store.folder import GameFolder
from companion.store.recovery.auto_backup import AutoBackups
from companion.store.recovery.safekeeping import Safekeeping


@contextmanager
def open_session(folder: GameFolder) -> Iterator[Session]:
    """Keeps out a second server, restores a damaged log, and backs the game up while it is open."""
    if not (folder.log_path.is_file() or (folder.page_map_path.is_file() and AutoBackups(folder).exist)):
        folder.open_log()  # It says that there is no game, before the lock makes a folder for one.
    with ExitStack() as stack:
        stack.enter_context(_only_server(folder))
        give_memory_back()
        with uncollected():
            keeping = Safekeeping(folder)
            log = stack.enter_context(closing(folder.open_log()))
            session = Session(keeping.game, log, state=keeping.state)
        session.after_commit = keeping.follow
        keeping.start()
        stack.callback(keeping.close)
        if keeping.restored:
            session.warning = keeping.restored
            with suppress(Unavailable):
                session.submit(session.game.keeper, {"type": "note", "text": keeping.restored})
        yield session


@contextmanager
def _only_server(folder: GameFolder) -> Iterator[None]:
    lock = FileLock(folder.lock_path, timeout=2, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise Refused(
            f"Another server already has the game in {folder.path}. Use that one, or stop it first."
        ) from None
    except OSError as error:
        raise Unavailable(
            f"Cannot write in {folder.path}: {error.strerror}. Copy the game to a folder of yours."
        ) from None
    try:
        yield
    finally:
        lock.release()
