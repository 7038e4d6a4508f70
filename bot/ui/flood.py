"""A rate limit for each member, so that one member's flood of presses cannot slow everybody else."""

from games.contract import Refusal

_SWEEP_AT = 4096


class FloodGate:
    """Lets each member make `burst` requests at once, and `rate` a second after that."""

    def __init__(self, what: str, burst: int, rate: int) -> None:
        self._what, self._burst, self._rate = what, burst, rate
        self._rested_at: dict[int, float] = {}
        self._sweep_at = _SWEEP_AT

    def admit(self, member_id: int, now: float) -> None:
        rested_at = max(self._rested_at.get(member_id, now), now) + 1 / self._rate
        if rested_at - now > self._burst / self._rate:
            raise Refusal(
                f"Slow down: the limit is {self._burst} {self._what} at once, then {self._rate} a second."
            )
        self._rested_at[member_id] = rested_at
        if len(self._rested_at) > self._sweep_at:
            self._rested_at = {member: at for member, at in self._rested_at.items() if at > now}
            self._sweep_at = _SWEEP_AT + len(self._rested_at)
