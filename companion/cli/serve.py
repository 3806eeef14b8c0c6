"""`companion serve`"""

from companion.cli.games import serve_home
from companion.cli.options import Cameras, Data, DiceCamera, Host, Lenses, Port, Ports
from companion.cli.terminal import invite
from companion.cli.wiring import wiring_from
from companion.server.address import DEFAULT_PORT, EVERYWHERE, seat_url
from companion.server.serving import serving
from companion.store import home


def run(
    data: Data = None,
    host: Host = EVERYWHERE,
    port: Port = DEFAULT_PORT,
    cameras: Cameras = None,
    ports: Ports = None,
    lenses: Lenses = None,
    dice_camera: DiceCamera = None,
) -> None:
    """Serve one game, resuming where it stood."""
    wiring = wiring_from(cameras, ports, lenses, dice_camera)
    if data is None and not home.games():
        serve_home("/games", host, port, wiring, browser=False)
        return
    with serving(host, port, wiring) as server:
        opened = server.hall.open(home.chosen_folder(data))
        game = opened.host.session.game
        print(f"{game.setup.name} is at {server.hall.url}. Stop with Ctrl-C; nothing is lost.")
        invite(game.keeper.name, seat_url(server.hall.url, opened.keepers_token))
        print(f'Every seat\'s link: companion seats --data "{opened.folder.path}" --qr', flush=True)
        server.run()
