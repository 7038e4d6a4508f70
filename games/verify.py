"""A finished game's record as a file, and checking that nobody has changed it."""

import json
from typing import Any

import msgspec
from msgspec.structs import replace

from games.chance import seed_hash
from games.contract import Refusal
from games.record import RECORD_FORMAT, Record, replay
from games.registry import game_names, rules_for

__all__ = ["NotVerified", "export", "verify", "verify_file", "view_after"]


class NotVerified(Exception):
    """Why a file is not a true record."""


def export(record: Record) -> dict[str, Any]:
    """The record, with the two figures that its board showed."""
    return {
        "seed_hash": seed_hash(bytes.fromhex(record.seed)),
        "digest": record.digest(),
        **msgspec.to_builtins(record),
    }


def verify_file(saved: bytes) -> Record:
    try:
        fields = json.loads(saved)
    except (ValueError, RecursionError):
        raise NotVerified("it is not a game record: it is not JSON") from None
    if not isinstance(fields, dict) or not {"format", "seed_hash", "digest"} <= fields.keys():
        raise NotVerified("it is not a game record: it has no format, seed hash and digest")
    if fields["format"] != RECORD_FORMAT:
        raise NotVerified(f"it is not a record in format {RECORD_FORMAT}, which is what this release reads")
    promised_hash, digest = str(fields.pop("seed_hash")), str(fields.pop("digest"))
    try:
        record = msgspec.convert(fields, Record)
    except msgspec.ValidationError as error:
        raise NotVerified(f"it is not a game record: {error}") from None
    verify(record, promised_hash, digest)
    return record


def verify(record: Record, promised_hash: str, digest: str) -> None:
    try:
        seed_fits = seed_hash(bytes.fromhex(record.seed)) == promised_hash
    except ValueError:
        seed_fits = False
    if not seed_fits:
        raise NotVerified("the seed was changed: it does not fit the seed hash")
    if record.game not in game_names() or record.rules_version > rules_for(record.game).version:
        raise NotVerified("its game, or its version of the rules, is not one that this release has")
    replayed = replace(record, result=_replayed_result(record))
    if replayed.digest() != digest:
        ending = "to the same result" if replayed == record else "to a different result"
        raise NotVerified(
            f"an action, an option or a salt was changed: it replays {ending}, and its digest is wrong"
        )
    if replayed != record:
        raise NotVerified("the result was changed: the actions replay to a different one")


def view_after(record: Record, entries: int) -> Any:
    """The game after so many entries, with every hand open."""
    rules = rules_for(record.game)
    *_, state = replay(rules, replace(record, entries=record.entries[:entries]))
    return rules.open_view(state)


def _replayed_result(record: Record) -> Any:
    rules, played, outcome = rules_for(record.game), 0, None
    try:
        for state in replay(rules, record):
            if outcome is not None:
                raise Refusal("The game was already over.")
            played, outcome = played + 1, rules.outcome(state)
    # The rules trust the host to name real seats, so a forged entry can fail in any way at all.
    except Exception as error:
        what = f"action {played} was changed, or one before it" if played else "the options were changed"
        why = (
            error
            if isinstance(error, Refusal | msgspec.ValidationError)
            else "It makes no sense in this game."
        )
        raise NotVerified(f"{what}: the rules refuse it. {why}".rstrip(".")) from None
    if outcome is None:
        raise NotVerified("an action was changed or removed: the game does not reach its end")
    return outcome
