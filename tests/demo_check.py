"""What a copy of the Companion must do wherever it is installed. `command` runs that copy."""

import json
import re
import subprocess
from urllib.request import urlopen

from tests.served import Served, wait_for

EXPORTS = {"html": b"<!doctype html", "pdf": b"%PDF", "archive": b"PK"}
ALONE = """
from companion.server import address
address.EVERYWHERE, address.DEFAULT_PORT = "127.0.0.1", 0
from companion.cli import main
main()
"""
"""`companion` with no arguments, but on loopback and at a free port."""


def check_demo(command, folder, rules, pages=(), *, play=False):
    with Served(folder / rules, "--rules", rules, verb="demo", command=command) as demo:
        keeper = "umpire" if "umpire" in demo.seats else "table"
        for path in ["/", "/demo", *(f"/static/{page}" for page in pages)]:
            assert demo.ask(None, path)[0] == 200, f"it lacks {path}"
        for piece in {block["piece"] for block in demo.get(keeper, "/api/demo")["blocks"]}:
            assert demo.ask(keeper, f"/api/demo/faces/{piece}")[0] == 200, f"it lacks the face of {piece}"
        wait_for(lambda: demo.get(keeper)["picture"])
        wait_for(lambda: any(one["connected"] for one in demo.get(keeper)["devices"] if one["kind"] == "dice"))
        if play:
            assert demo.ask(keeper, "/api/demo", {"type": "play", "playing": True})[0] == 200
            wait_for(lambda: demo.get(keeper)["turn"] >= 2, seconds=300)
        for name, start in EXPORTS.items():
            status, body = demo.ask(keeper, f"/api/export?format={name}&seat={keeper}")
            assert (status, body[: len(start)].lower()) == (200, start.lower()), body[:300]


def check_list_of_games(python, folder, scenarios):
    with subprocess.Popen([python, "-c", ALONE], stdout=subprocess.PIPE, text=True, cwd=folder) as server:
        try:
            port = re.search(r"http://\S+:(\d+)", server.stdout.readline())[1]
            with urlopen(f"http://127.0.0.1:{port}/games", timeout=60) as page:
                assert page.headers.get_content_type() == "text/html"
        finally:
            server.terminate()
    listed = json.loads(subprocess.check_output([python, "-m", "companion", "scenarios", "--json"], cwd=folder))
    assert {one["name"] for one in listed} >= set(scenarios)
