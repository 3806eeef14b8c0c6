"""Past each stated limit, a server or a command that is short of memory and of time refuses, and lives."""

import json
import subprocess
import sys

import pytest

from companion import api
from companion.server.access.limits import BURST, MOST_COMMAND_BYTES, MOST_PICTURE_BYTES, MOST_TABLE_BYTES
from companion.store.home import owner_token
from tests.access import bombs
from tests.scenario_files import SCENARIO, write_scenario
from tests.served import Served

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")

CAP_BYTES, CAP_CPU_S = 1_500_000_000, 40


def capped(file_bytes=200_000_000):
    """The address space that the allocator and OpenBLAS set aside would otherwise grow with the number of cores."""
    script = f"""
import os, resource, sys
for which, most in dict(AS={CAP_BYTES}, CPU={CAP_CPU_S}, FSIZE={file_bytes}).items():
    resource.setrlimit(getattr(resource, "RLIMIT_" + which), (most, most))
env = os.environ | dict(MALLOC_ARENA_MAX="2", OPENBLAS_NUM_THREADS="1")
os.execve(sys.executable, [sys.executable, "-m", "companion", *sys.argv[1:]], env)
"""
    return [sys.executable, "-c", script]


def served(tmp_path, **caps):
    api.new_game(write_scenario(tmp_path), tmp_path / "game")
    server = Served(tmp_path / "game", command=capped(**caps))
    server.seats |= {"owner": {"token": owner_token()}, "stranger": {"token": "x"}}
    return server


def test_the_server_refuses_what_is_past_a_limit_and_logs_no_token(tmp_path, capfd):
    nested = {"type": "rule", "procedure": "fire", "args": {"x": json.loads("[" * 100 + "]" * 100)}}
    with served(tmp_path) as server:
        before = server.get("umpire")
        for seat, path, body, status, words in [
            ("red", "commands", b" " * (MOST_COMMAND_BYTES + 1), 413, "64,000"),
            ("red", "commands", iter([b" " * MOST_COMMAND_BYTES] * 2), 413, "64,000"),
            ("red", "commands", b"[" * 60_000, 400, "recursion"),
            ("umpire", "commands", nested, 400, "nested too deeply"),
            ("red", "commands", {"type": "note", "text": "x" * 4001}, 400, "4000"),
            ("umpire", "forces/text", b"x" * (MOST_TABLE_BYTES + 1), 413, "1,000,000"),
            ("umpire", "frames", bytes(MOST_PICTURE_BYTES + 1), 413, "50,000,000"),
            ("umpire", "frames", bombs.png(), 400, "megapixels"),
            ("umpire", "notes", bombs.png(), 400, "megapixels"),
            ("umpire", "notes", bombs.jpeg(), 400, "megapixels"),
            *(
                ("owner", f"home/{to}", make(), 400, words)
                for make, words in bombs.ZIPS
                for to in ("import", "restore")
            ),
        ]:
            answer = server.ask(seat, f"/api/{path}", body)
            assert answer[0] == status and words in json.loads(answer[1])["error"], (path, answer)
        assert server.get("umpire") == before

        flood = (server.ask("blue", "/api/status")[0] for _ in range(50 * BURST))
        assert 429 in flood and server.get("red")
        token = server.token("umpire")
        assert server.ask(None, f"/api/{token}?token={token}")[0] == 401
        with server.open("umpire", "/api/view", headers={"Content-Length": token}) as reply:
            assert reply.status == 400 and token.encode() not in reply.read()
        server.process.terminate()
        logged = server.process.stdout.read() + capfd.readouterr().err
    assert not any(one["token"] in logged for seat, one in server.seats.items() if seat != "stranger")


def test_the_upload_of_one_who_may_send_none_never_reaches_the_disk(tmp_path):
    with served(tmp_path, file_bytes=5_000_000) as server:
        statuses = [server.ask(seat, "/api/frames", bytes(10_000_000))[0] for seat in (None, "stranger", "red")]
        assert statuses == [401, 401, 403]


def refusal(*words):
    done = subprocess.run([*capped(), *map(str, words)], capture_output=True, text=True, check=False)
    assert done.returncode == 2 and "Traceback" not in done.stderr, done.stderr[-1000:]
    return done.stderr


@pytest.mark.parametrize(
    ("name", "contents", "words"),
    [
        ("maps/new.png", bombs.png, "megapixels"),
        ("scenario.toml", lambda: b"a." * 100_000 + b"a = 1", "nested too deeply"),
        ("scenario.toml", lambda: f"{SCENARIO}x = {'[' * 100}{']' * 100}".encode(), "nested too deeply"),
        ("terrain.geojson", lambda: b"[" * 1_000_000, "nested too deeply"),
        ("terrain.geojson", lambda: b" " * 16_000_001, "16 MB"),
    ],
)
def test_a_scenario_past_a_limit_makes_no_game(tmp_path, name, contents, words):
    scenario = write_scenario(tmp_path)
    (tmp_path / name).write_bytes(contents())
    assert words in refusal("new", scenario, "--data", tmp_path / "game") and not (tmp_path / "game").exists()


@pytest.mark.parametrize("verb", ["import", "restore"])
def test_a_zip_of_a_million_files_is_refused_unread(tmp_path, verb):
    (tmp_path / "a.zip").write_bytes(bombs.crowded_zip())
    assert "50,000 files" in refusal(verb, tmp_path / "a.zip")
