import pytest
from werkzeug.exceptions import TooManyRequests

from companion.server.access.limits import BURST, REQUESTS_A_SECOND, Allowance


def test_a_seat_may_send_50_requests_a_second_for_ever_but_not_a_flood():
    clock = [0.0]
    allowance = Allowance(lambda: clock[0])
    for _ in range(10 * BURST):
        clock[0] += 1 / REQUESTS_A_SECOND
        allowance.spend_request()
    with pytest.raises(TooManyRequests):
        for _ in range(BURST + 1):
            allowance.spend_request()
    clock[0] += 1
    allowance.spend_request()
