"""The names under which the server answers."""

import pytest
from werkzeug.test import Client

from companion.host.wired.wiring import Wiring
from companion.server.serving import serving


@pytest.fixture
def status():
    with serving("127.0.0.1", 0, Wiring()) as server:

        def ask(host, origin=None, path="/api/home/digitise", **more):
            headers = {"Host": host, "Authorization": f"Bearer {server.owner_token}"}
            with Client(server).get(path, headers=headers | ({"Origin": origin} if origin else {}) | more) as reply:
                return reply.status_code

        yield ask


def test_any_address_or_name_of_a_private_network_is_answered(status):
    for host in (
        *("192.168.1.9:1824", "10.42.0.1", "[fe80::1]:1824", "localhost:1824", "raspberrypi", "table.test:80"),
        *("Kriegsspiel.local.:1824", "pi.lan", "pi.fritz.box", "pi.home.arpa", "club-laptop.campus.example:1824"),
    ):
        assert [status(host, origin) for origin in (None, f"http://{host}", "null")] == [200] * 3, host


def test_a_tunnel_or_a_proxy_is_answered_but_only_for_its_own_pages(status):
    assert status("club.example", "https://club.example") == 200
    assert status("127.0.0.1:1824", "https://club.example", **{"Sec-Fetch-Site": "same-origin"}) == 200
    assert status("club.example", "https://elsewhere.example") == 403


def test_a_link_in_a_chat_opens_the_page(status):
    assert status("192.168.1.9:1824", path="/", **{"Sec-Fetch-Site": "cross-site"}) == 200
