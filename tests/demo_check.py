"""What a copy of the Companion must do wherever it is installed. `command` runs that copy."""

import json
import re
import subprocess
from urllib.request import urlopen

from tests.served import Served, wait_for

EXPORTS = {"html": b"<!doctype html", "pdf": b"%PDF", "archive": b"PK"}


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


def check_list_of_games(command, folder, scenarios):
    """`companion` alone is `companion games`, which is given a free port on loopback here."""
    with subprocess.Popen(
        [*command, "games", "--host", "127.0.0.1", "--port", "0"], stdout=subprocess.PIPE, text=True, cwd=folder
    ) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            with urlopen(f"{address}/games", timeout=60) as page:
                assert page.headers.get_content_type() == "text/html"
        finally:
            server.terminate()
    listed = json.loads(subprocess.check_output([*command, "scenarios", "--json"], cwd=folder))
    assert {one["name"] for one in listed} >= set(scenarios)
