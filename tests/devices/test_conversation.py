"""The host's side of the protocol, line by line and on a clock of the test's own."""

import pytest

from companion.devices.asking import Want
from companion.devices.conversation import Conversation
from companion.devices.lines import LineReader, line
from companion.errors import Unavailable
from companion.game.proposing.readings import Throw

HELLO = "HELLO,1,dice,1.0.0,9F3A61C2"


class Host:
    def __init__(self):
        self.throws, self.want, self.now_s, self.disk_is_full = [], Want(), 0.0, False
        self.conversation = Conversation(LineReader(), self.store, self.now_s)

    def store(self, throw):
        if self.disk_is_full:
            raise Unavailable("The disk is full.")
        self.throws.append(throw)

    def hears(self, *bodies, after_s=0.0):
        """Gives what the host then says."""
        self.now_s += after_s
        self.conversation.hear(b"".join(map(line, bodies)), self.now_s)
        return [",".join(fields) for fields in LineReader().feed(self.conversation.say(self.want, self.now_s))]

    def asks(self, request, dice):
        self.want = Want(request, dice)
        return self.hears()

    def answer_to(self, *bodies):
        self.hears(*bodies)
        return self.throws[-1].answers


@pytest.fixture
def host():
    host = Host()
    host.hears()
    host.hears(HELLO, "DICE,0,---,41")
    return host


def test_get_is_repeated_twice_a_second_and_given_up_after_five():
    host = Host()
    assert [host.hears(after_s=after_s) for after_s in (0, 0.4, 0.1, 4.5)] == [["GET"], [], ["GET"], ["GET"]]
    with pytest.raises(Unavailable, match="No dice tray or pegboard answers"):
        host.hears("DICE,0,---,0", after_s=0.1)


def test_three_seconds_without_a_good_line_mean_gone(host):
    host.hears("DICE,1,---,41", after_s=2.9)
    host.hears(after_s=2.9)
    with pytest.raises(Unavailable, match="silent"):
        host.conversation.hear(b"noise\n", host.now_s + 0.2)


def test_no_roll_is_taken_before_the_greeting():
    host = Host()
    assert host.hears("ROLL,1,live,5--") == ["GET"] and not host.throws


def test_a_nameless_device_is_offered_one_name_until_it_has_it():
    host = Host()
    name, _ = host.hears("HELLO,1,dice,1.0.0,00000000", "ROLL,1,live,5--")
    assert host.hears("HELLO,1,dice,1.0.0,00000000", after_s=0.5) == [name, "GET"]
    assert not host.throws and host.conversation.status is None
    host.hears(f"HELLO,1,dice,1.0.0,{name.removeprefix('NAME,')}")
    assert name == f"NAME,{host.conversation.status.id}"


@pytest.mark.parametrize("hello", ["HELLO,2,dice,2.0.0,9F3A61C2", "HELLO,1,kettle,1.0.0,9F3A61C2"])
def test_another_protocol_or_kind_is_refused(hello):
    with pytest.raises(Unavailable, match="Connect a dice tray or a pegboard with protocol 1"):
        Host().hears(hello)


def test_a_roll_is_acknowledged_only_once_stored(host):
    host.disk_is_full = True
    assert host.hears("ROLL,42,live,53-") == [] and "disk is full" in host.conversation.status.problem
    host.disk_is_full = False
    assert host.hears("ROLL,42,live,53-") == ["ACK,42"] and host.conversation.status.problem is None
    assert host.throws == [Throw("9F3A61C2", 42, (5, 3), None)]


def test_a_request_clears_the_last_and_is_repeated_each_second(host):
    assert host.asks("fire", 5) == ["WANT,000", "WANT,111", "GET"]
    assert host.hears(HELLO, "DICE,1,---,41", after_s=0.5) == []
    assert host.hears(after_s=0.5) == ["WANT,111"]
    assert host.asks(None, 0) == ["WANT,000"]


def test_a_tray_that_has_been_reset_is_told_again_at_once(host):
    host.asks("fire", 1)
    host.hears(HELLO, "DICE,1,---,41")
    assert host.hears(HELLO, "DICE,0,---,41") == ["WANT,100"]
    assert host.answer_to("ROLL,42,live,4--") == "fire"


@pytest.mark.parametrize(
    ("roll", "answers"),
    [
        ("42,live,53-", "fire"),
        ("42,kept,53-", None),
        ("41,live,53-", None),
        ("42,live,5-3", None),
        ("42,live,531", None),
    ],
)
def test_only_a_new_live_roll_in_just_the_wanted_pockets_answers(host, roll, answers):
    host.asks("fire", 2)
    assert host.answer_to(HELLO, "DICE,1,---,41", f"ROLL,{roll}") == answers


def test_a_roll_already_on_its_way_does_not_answer_even_when_sent_again(host):
    host.asks("fire", 1)
    assert host.answer_to("DICE,1,---,41", "ROLL,42,live,6--") is None
    assert host.answer_to(HELLO, "DICE,4,---,42", "ROLL,42,live,6--") is None


def test_a_roll_whose_every_line_was_lost_does_not_answer_a_later_request(host):
    host.asks("fire", 1)
    assert host.answer_to(HELLO, "DICE,5,---,42", "ROLL,42,live,6--") is None


@pytest.mark.parametrize("lying", ["6--", "?--"])
def test_a_die_put_down_before_the_request_answers_only_when_thrown_again(host, lying):
    host.asks("fire", 1)
    assert host.answer_to(HELLO, f"DICE,1,{lying},41", "DICE,2,6--,42", "ROLL,42,live,6--") is None
    assert host.answer_to("DICE,3,---,42", "ROLL,42,live,6--") is None
    assert host.answer_to("DICE,4,6--,43", "ROLL,43,live,6--") == "fire"


def test_a_throw_for_a_cancelled_request_does_not_answer_the_next(host):
    host.asks("fire", 1)
    assert host.asks("charge", 1) == ["WANT,000"]
    assert host.hears(HELLO, "DICE,1,---,41") == ["WANT,100", "GET"]
    assert host.answer_to("DICE,2,6--,42", "ROLL,42,live,6--") is None


def test_a_pegboard_is_never_asked_for_dice_and_makes_no_rolls():
    host = Host()
    host.want = Want("fire", 1)
    assert host.hears("HELLO,1,pegboard,1.0.0,9F3A61C2", "PEGS,0,0008" + "0000" * 23, "ROLL,1,live,5--") == ["LEDS,1,"]
    assert host.conversation.status.reading == {"hole": 3, "time": None} and not host.throws
