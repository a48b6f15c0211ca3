"""How much the server takes from anyone. docs/web.md states these figures."""

import time

MOST_TABLES = 16
MOST_TABLES_HEARD = 2
MOST_CONNECTIONS = 500
PAGES_PER_TOKEN = 4
MESSAGE_BYTES = 32_768
HELLO_SECONDS = 10
PULSE_SECONDS = 3
MICROPHONE_PULSE_SECONDS = 10
SCREENS_PER_TABLE = 8
TICKET_SECONDS = 600
# A steady rate a second, and a burst.
MESSAGES = (10, 40)
KNOCKS = (10, 200)
# An empty table gives its place to a new one after the first, and is forgotten after the second.
IDLE_SECONDS = 3_600
KEPT_SECONDS = 30 * 86_400


class Pace:
    """A bucket that holds `burst` and fills at `rate` a second."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._level, self._at = burst, time.monotonic()

    def allows(self, amount: float = 1) -> bool:
        now = time.monotonic()
        self._level = min(self._burst, self._level + (now - self._at) * self._rate)
        self._at = now
        if self._level < amount:
            return False
        self._level -= amount
        return True
