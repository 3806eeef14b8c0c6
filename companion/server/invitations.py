"""Each seat's link, read from a game's folder whether or not a server is running."""

from contextlib import closing

from companion.server.address import DEFAULT_PORT, EVERYWHERE, base_url, seat_url
from companion.store.folder import GameFolder


def invitations(folder: GameFolder) -> list[dict[str, str | None]]:
    with closing(folder.open_log()) as log:
        seats, tokens = log.seats().values(), log.tokens()
    last_served = folder.address_path.read_text("utf-8", "replace").strip() if folder.address_path.is_file() else ""
    base = last_served or base_url(EVERYWHERE, DEFAULT_PORT)
    return [
        {"seat": seat.name, "side": seat.side, "token": tokens[seat.name], "url": seat_url(base, tokens[seat.name])}
        for seat in seats
        if seat.name in tokens
    ]
