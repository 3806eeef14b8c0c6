"""Two servers, two umpires, and links that drop in the middle of a ruling."""

import json
import socket
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from companion.server.packing import SHARED_FROM_BYTES, gzipped
from companion.sim.tray import SimulatedTray
from tests.devices.test_ports import Cable
from tests.faults.evening import FIRE, rounds
from tests.served import Served, companion, wait_for


def together(served, *commands):
    """The statuses, lowest first."""
    start = threading.Barrier(len(commands))

    def send(command):
        start.wait()
        return wait_for(lambda: (status := served.ask("umpire", "/api/commands", command)[0]) != 429 and status)

    with ThreadPoolExecutor(len(commands)) as pool:
        return sorted(pool.map(send, commands))


def seen(served):
    return json.loads(wait_for(lambda: (reply := served.ask("umpire", "/api/view"))[0] == 200 and reply[1]))


def test_a_second_server_leaves_the_first_to_play_on_and_may_follow_it(folder):
    with Served(folder.path) as first:
        first.do("red", type="note", text="One.")
        second = companion("serve", "--data", folder.path, "--host", "127.0.0.1", "--port", 0)
        assert (second.returncode, "Another server" in second.stderr) == (2, True)
        assert str(first.port) in folder.address_path.read_text()
        first.do("red", type="note", text="Two.")
        first.process.kill()
    with Served(folder.path) as second:
        assert [one["text"] for one in second.get("red")["reports"]] == ["One.", "Two."]


def test_of_two_umpire_tabs_that_do_one_thing_at_once_only_one_does_it(folder):
    with Served(folder.path) as served:
        for n in range(rounds(quickly=5)):
            assert together(served, *[{"type": "advance", "turns": 1, "id": str(n)}] * 2) == [200, 200]
            assert together(served, FIRE, FIRE) == [200, 409]
            assert together(served, *({"type": "roll", "values": [face]} for face in (1, 2))) == [200, 409]
            view = seen(served)
            assert (view["turn"], len(view["rulings"])) == (n + 2, 1)
            assert together(served, *[{"type": "undo", "step": view["changes"][-1]["step"]}] * 2) == [200, 409]
            assert (seen(served)["turn"], seen(served)["rulings"]) == (n + 2, [])


def test_a_roll_whose_link_drops_at_any_byte_counts_once_when_it_is_sent_again(folder):
    with Served(folder.path) as served:
        for n, unsent in enumerate([200, 30, 1, 0], 1):
            served.do("umpire", **FIRE)
            roll = {"type": "roll", "values": [1], "id": str(n)}
            body = json.dumps(roll)
            headers = (
                f"Host: 127.0.0.1\r\nAuthorization: Bearer {served.token('umpire')}\r\nContent-Length: {len(body)}"
            )
            request = f"POST /api/commands HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode()
            with socket.create_connection(("127.0.0.1", served.port)) as link:
                link.sendall(request[: max(len(request) - unsent, 1)])
            served.do("umpire", **roll)
            view = served.get("umpire")
            assert (len(view["rulings"]), len(view["rolls"]), view["pending"]) == (n, n, None)


def test_a_tray_that_is_pulled_out_in_a_ruling_loses_no_throw_and_counts_none_twice(folder, tmp_path):
    cable = Cable(tmp_path / "usb-tray")
    with closing(SimulatedTray(wire=cable)) as tray, Served(folder.path, "--serial", cable.port) as served:

        def wait_until_connected(connected):
            wait_for(lambda: served.get("umpire")["devices"][0]["connected"] == connected)

        def ask_and_pull_out():
            wait_until_connected(True)
            served.do("umpire", **FIRE)
            wait_for(lambda: tray.wanted)
            cable.close()
            wait_until_connected(False)

        tray.start()
        ask_and_pull_out()
        tray.throw([2])
        assert served.get("umpire")["pending"]
        served.do("umpire", type="roll", values=[1])
        cable.plug()
        view = wait_for(lambda: len((view := served.get("umpire"))["rolls"]) > 1 and view)
        assert [(one["values"], one["used"]) for one in view["rolls"]] == [([1], True), ([2], False)]

        ask_and_pull_out()
        served.kill()
        served.start()
        cable.plug()
        wait_until_connected(True)
        # A throw that is made before the tray has been asked again answers nothing, so he throws until one does.
        wait_for(lambda: not served.get("umpire")["pending"] or tray.throw([3]))
        assert [one["dice"] for one in served.get("umpire")["rulings"]] == [[1], [3]]


def test_a_packed_stream_gives_each_event_whole_as_soon_as_it_is_sent():
    events = [b"data: 1\n\n", *[b"data: " + b"ruling " * SHARED_FROM_BYTES + b"\n\n"] * 2, b": heartbeat\n\n"]
    reader = zlib.decompressobj(wbits=31)
    assert [reader.decompress(piece) for piece in gzipped(events)] == [*events, b""] and reader.eof
