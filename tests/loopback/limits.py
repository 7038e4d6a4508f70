"""Discord's limits, and the failures that a test can ask for."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from tests.loopback.payloads import FILE_LIMIT
from tests.support.messages import limits_broken

ANSWER_SECONDS = 3
TOKEN_SECONDS = 15 * 60
NONCE_SECONDS = 120
# Requests, and the seconds in which they may be made. Discord publishes only the first.
_BUCKETS = {
    "overall": (50, 1),
    "edit": (5, 5),
    "post": (5, 5),
    "delete": (5, 1),
    "token": (5, 2),
    "thread": (50, 300),
}


class Refused(Exception):
    def __init__(self, status, code, message, headers=None, **more):
        self.status, self.headers = status, headers or {}
        self.body = {"code": code, "message": message, **more}


def too_many(seconds, overall=False):
    # Without a Via header, discord.py takes a 429 for a ban.
    more = {"retry_after": seconds, "global": overall}
    return Refused(429, 0, "You are being rate limited.", {"Via": "1.1 loopback"}, **more)


def check_message(payload, file_sizes):
    if any(size > FILE_LIMIT for size in file_sizes):
        raise Refused(413, 40005, "Request entity too large")
    if broken := limits_broken(payload) + ["an empty file"] * (0 in file_sizes):
        raise Refused(400, 50035, f"Invalid Form Body: {', '.join(broken)}")


class RateLimits:
    def __init__(self):
        self._windows = {}

    def count(self, bucket, key=None):
        """Use up one request, and give the headers that say what is left."""
        now, (most, seconds) = time.monotonic(), _BUCKETS[bucket]
        ends, used = self._windows.get((bucket, key), (0, 0))
        if ends <= now:
            ends, used = now + seconds, 0
        if used >= most:
            raise too_many(ends - now, overall=bucket == "overall")
        self._windows[bucket, key] = ends, used + 1
        return {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(most),
            "X-RateLimit-Remaining": str(most - used - 1),
            "X-RateLimit-Reset-After": f"{ends - now + 0.001:.3f}",
        }


@dataclass
class Fault:
    """Fails the requests that `when` picks, `times` times."""

    status: int
    when: Callable
    times: float = 1
    carried_out: bool = False
    """The request takes effect, and only its answer fails."""
    code: int = 0

    def refusal(self):
        if self.code:
            return Refused(self.status, self.code, "Refused")
        if self.status == 429:
            return too_many(0.2)
        if self.status == 403:
            return Refused(403, 50013, "Missing Permissions")
        return Refused(self.status, 0, "Internal Server Error")
