"""Asking a manager once before a change, and carrying it out when they confirm."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.host.desk import Caller, Desk, Stale
from bot.host.economy import chips
from bot.host.fair_play import barring, corrections, voiding, wiping
from bot.host.fair_play.voiding import Refund
from bot.store import guilds, records
from bot.store.fair_play import rated
from bot.store.fair_play.rated import RatedGame
from bot.store.models import Question

MOST_FORESEEN = 5000
"""With more rated games than this, the new ratings are not worked out beforehand."""


class ChipsHaveMoved(Exception):
    """A void would no longer do what the manager was shown."""

    def __init__(self, question: Question) -> None:
        self.question = question


def ask(desk: Desk, caller: Caller, question: Question) -> None:
    """Keep the question under the id of the caller's request, for a day."""
    chips.require_manager(caller)
    guilds.require_present(desk.tx, caller.guild_id, caller.id)
    guilds.add(desk.tx, caller.guild_id)
    records.keep_proposal(desk.tx, caller.request_id, caller.guild_id, caller.id, desk.now, question)


def take(desk: Desk, caller: Caller, question_id: int) -> Question | None:
    return records.take_question(desk.tx, question_id, caller.guild_id, caller.id)


def confirm(desk: Desk, caller: Caller, question_id: int) -> Question:
    chips.require_manager(caller)
    if (question := take(desk, caller, question_id)) is None:
        raise Stale("That has already been answered, or has lapsed, so nothing was changed.")
    caller, member = replace(caller, reason=question.reason), question.member
    if question.deed == "void":
        if as_shown(voiding.plan(desk, caller, question.number).refunds) != question.shown:
            raise ChipsHaveMoved(question)
        voiding.void(desk, caller, question.number)
        corrections.move_chips_now(desk, caller.guild_id)
    elif member is None:
        chips.change_settings(desk, caller, question.values, question.switches)
    elif question.deed == "wipe":
        wiping.begin(desk, caller, member)
    elif question.deed == "bar":
        barring.bar(desk, caller, member, question.number)
    else:
        barring.unbar(desk, caller, member)
    return question


def as_shown(refunds: Sequence[Refund]) -> str:
    return " ".join(f"{each.won}/{each.shortfall}" for each in refunds)


def rated_games(desk: Desk, guild_id: int, game: str) -> list[RatedGame] | None:
    is_short = rated.next_number(desk.tx, guild_id, game) <= MOST_FORESEEN
    return list(rated.in_order(desk.tx, guild_id, game)) if is_short else None


def names_of(desk: Desk, guild_id: int, member_ids: Collection[int]) -> dict[int, str]:
    people = (guilds.person(desk.tx, guild_id, member_id) for member_id in member_ids)
    return {person.id: person.name for person in people if person}
