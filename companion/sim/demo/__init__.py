"""The demo: a real server, with a simulated table under its camera and a simulated tray and pegboard on its ports."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.errors import BadInput
from companion.files.kit import read_kit
from companion.files.scenario import built_in, built_in_rules, read_scenario
from companion.game.values import hint
from companion.host.wired.wiring import Wiring
from companion.server.open_game import OpenGame
from companion.server.serving import Server, serving
from companion.sim.demo.routes import demo_routes
from companion.sim.demo.script import read_script
from companion.sim.demo.self_play import SelfPlay
from companion.sim.demo.stage import Stage
from companion.sim.pegboard import SimulatedPegboard
from companion.sim.pegboard_routes import pegboard_routes
from companion.sim.table import SimulatedTable
from companion.sim.tray import SimulatedTray
from companion.store.folder import GameFolder

THROWS_AFTER_S = 2.0


@contextmanager
def demo(rules: str, data: Path | None, address: str, port: int) -> Iterator[tuple[Server, OpenGame]]:
    """With no `data` folder the game is thrown away afterwards. One that holds a game is resumed."""
    scenario_path = _scenario_for(rules)
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix="companion-demo-", ignore_cleanup_errors=True)))
        folder, pictures, scenario = (
            GameFolder(data or scratch / "game"),
            scratch / "camera",
            read_scenario(scenario_path),
        )
        pictures.mkdir()
        if not folder.log_path.exists():
            folder.create(scenario)
        tray = stack.enter_context(closing(SimulatedTray(THROWS_AFTER_S)))
        tray.start()
        pegboard = stack.enter_context(closing(SimulatedPegboard()))
        pegboard.start()
        server = stack.enter_context(serving(address, port, Wiring([str(pictures)], [tray.port, pegboard.port])))
        game = server.hall.open(folder)
        host, kit = game.host, read_kit(folder.kit_path)
        setup = host.session.game.setup
        if setup.name != scenario.game.setup.name:
            raise BadInput(f"{folder.path} holds another game than this demo's. Name an empty folder.")
        table = SimulatedTable(folder.map_path, setup.width_mm, kit)
        stage = stack.enter_context(closing(Stage(table, pictures, host.session.state.blocks)))
        play = stack.enter_context(closing(SelfPlay(host, stage, read_script(scenario_path.with_name("play.toml")))))
        game.app.register_blueprint(demo_routes(game, kit, stage, tray, play), url_prefix="/api")
        game.app.register_blueprint(pegboard_routes(pegboard), url_prefix="/api")
        yield server, game


def _scenario_for(rules: str) -> Path:
    paths, games = built_in(), built_in_rules()
    scripted_first = sorted(games, key=lambda name: not paths[name].with_name("play.toml").is_file())
    by_rules = {games[name]: name for name in reversed(scripted_first)}
    if rules.lower() not in by_rules:
        raise BadInput(f"There is no demo of {rules[:40]!r}; {hint(rules, sorted(by_rules))}")
    return paths[by_rules[rules.lower()]]
