import ifaddr
import pytest
from flask import Flask

from companion.host.wired.wiring import Wiring
from companion.server.address import EVERYWHERE
from companion.server.hall import Hall
from companion.server.seat_links import shared_url


@pytest.fixture
def plug_in(monkeypatch):
    adapters = [ifaddr.Adapter("lo", "lo", [ifaddr.IP("127.0.0.1", 8, "lo")])]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    return lambda name, address: adapters.append(ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]))


def test_a_network_that_comes_after_the_server_is_used(plug_in):
    hall = Hall(EVERYWHERE, 1824, Wiring())
    assert hall.url == "http://127.0.0.1:1824"
    plug_in("docker0", "172.17.0.1")
    plug_in("wlan0", "192.168.1.9")
    assert hall.url == "http://192.168.1.9:1824"


@pytest.mark.parametrize(
    ("asked", "visitor", "shared"),
    [
        ("kriegsspiel.local:1824", "192.168.1.50", "http://192.168.1.9:1824"),
        ("kriegsspiel.local", "10.42.0.7", "http://10.42.0.1:80"),
        ("kriegsspiel.local:1824", "fe80::1", "the room's"),
        ("localhost:1824", "127.0.0.1", "the room's"),
        ("table.test:1824", "10.42.0.7", "http://table.test:1824"),
    ],
)
def test_links_are_given_at_an_address_that_any_phone_beside_the_asker_can_reach(plug_in, asked, visitor, shared):
    plug_in("wlan0", "10.42.0.1")
    plug_in("eth0", "192.168.1.9")
    with Flask(__name__).test_request_context(base_url=f"http://{asked}", environ_base={"REMOTE_ADDR": visitor}):
        assert shared_url("the room's") == shared
