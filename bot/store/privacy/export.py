"""All that is kept about a member, a page at a time, in words and dates that its owner can read.

Columns are listed singly, so no seed, hand or other member's id slips in.
"""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from typing import Any, NamedTuple

import msgspec

from bot.store.chips import ledger
from bot.store.chips.quotas import mark
from bot.store.engine.files import Transaction
from bot.store.rows import FORMER_MEMBER, HOUSE
from games.kings.plays import Scored
from games.kings.tiles import spelled

Row = dict[str, Any]

_ROWS_A_PAGE = 100
_DAY = 86_400
_OWN = "guild_id = :guild AND member_id = :member"
_STAGES = ("finished", "open", "unplayed")


class Page(NamedTuple):
    rows: list[Row]
    resume: Any = None
    """What to pass for the next page, or None after the last."""


def _time(column: str) -> str:
    return f"strftime('%Y-%m-%dT%H:%M:%SZ', {column}, 'unixepoch')"


def _name(member_id: str) -> str:
    return f"""iif({member_id} = 0, 'the computer', coalesce(
                   (SELECT name FROM members WHERE guild_id = :guild AND member_id = {member_id}),
                   '{FORMER_MEMBER}'))"""


def _listed(columns: str, source: str, key: str, tx: Transaction, own: Row, resume: Any) -> Page:
    """Rows in the order of `key`, which an index must supply."""
    after = {f"after{number}": value for number, value in enumerate(resume or ())}
    beyond = f"AND ({key}) > ({', '.join(f':{name}' for name in after)})" if after else ""
    width = key.count(",") + 1
    # By position, because a column may be in the list twice.
    order = ", ".join(str(place + 1) for place in range(width))
    query = f"SELECT {key}, {columns} FROM {source} {beyond} ORDER BY {order} LIMIT {_ROWS_A_PAGE}"
    cursor = tx.execute(query, own | after)
    names, found = [column[0] for column in cursor.description[width:]], cursor.fetchall()
    rows = [dict(zip(names, row[width:], strict=True)) for row in found]
    return Page(rows, found[-1][:width] if len(found) == _ROWS_A_PAGE else None)


def _games(tx: Transaction, own: Row, resume: Any) -> Page:
    page = _listed(
        f"""id, games.name AS game, channel_id AS channel, status, ending,
            {_time("updated_at")} AS last_change, seat, seats.name AS your_name, username AS your_username,
            salt AS seated_by_press, side,
            opener_id = :member AS you_opened, gone AS you_left, misses AS turns_missed, place, score,
            EXISTS (SELECT 1 FROM voids v WHERE v.game_id = id AND part IN ('game', 'seat ' || seat))
                AS void""",
        "seats CROSS JOIN games ON id = game_id WHERE seats.guild_id = :guild AND member_id = :member",
        "stage, game_id",
        tx,
        own,
        resume,
    )
    others = f"""SELECT iif(member_id IS NULL, name, {_name("other.member_id")}) FROM seats other
                 WHERE game_id = :id AND seat != :seat ORDER BY seat"""
    for row in page.rows:
        row["others"] = [name for (name,) in tx.execute(others, own | row)]
        row.update({column: bool(row[column]) for column in ("you_opened", "you_left", "void")})
    return page


def _actions(tx: Transaction, own: Row, resume: Any) -> Page:
    """The member's own entries. Those of a computer that took over their seat could tell of a hand."""
    stage, game_id, number = resume or (0, 0, 0)
    seats = f"""SELECT game_id, seat FROM seats WHERE {_OWN} AND stage = :stage AND game_id >= :game
                ORDER BY game_id, seat LIMIT 1"""
    entries = """SELECT number, entry, request_id FROM entries WHERE game_id = ? AND number >= ?
                 ORDER BY number LIMIT ?"""
    rows: list[Row] = []
    left = 2 * _ROWS_A_PAGE
    while left > 0:
        if (seated := tx.execute(seats, own | {"stage": _STAGES[stage], "game": game_id}).fetchone()) is None:
            return Page(rows, (stage + 1, 0, 0) if stage + 1 < len(_STAGES) else None)
        game_id, seat = seated
        found = tx.execute(entries, (game_id, number, left)).fetchall()
        for number, text, request_id in found:
            entry = _decoded(text)
            if entry.pop("seat", None) == seat and (request_id or entry.get("entry") != "act"):
                rows.append({"game": game_id, "step": number + 1, **entry, "press": request_id})
        game_id, number = (game_id, number + 1) if len(found) == left else (game_id + 1, 0)
        left -= len(found) + 1
    return Page(rows, (stage, game_id, number))


def _decoded(text: str) -> Row:
    # One damaged entry must not cost a member their whole export.
    try:
        return msgspec.json.decode(text, type=Row)
    except msgspec.DecodeError:
        return {}


def _transfers(tx: Transaction, own: Row, resume: Any) -> Page:
    found = ledger.history_from(tx, own["guild"], own["member"], resume, _ROWS_A_PAGE + 1)
    rows = []
    for _, each in found[:_ROWS_A_PAGE]:
        other = "the computer" if each.other_id == HOUSE else each.other_name or FORMER_MEMBER
        rows.append(
            {
                "at": f"{datetime.fromtimestamp(each.at, UTC):%Y-%m-%dT%H:%M:%SZ}",
                "reason": "lost" if each.reason == "won" and each.chips < 0 else each.reason,
                "chips": each.chips,
                "with": other if each.reason in ("won", "gift") else None,
                "game": each.game,
                "free_after": each.free,
                "at_stake_after": each.at_stake,
            }
        )
    return Page(rows, found[-1][0] if len(found) > _ROWS_A_PAGE else None)


def _puzzle_tries(tx: Transaction, own: Row, resume: Any) -> Page:
    page = _listed(
        f"""date(day * {_DAY}, 'unixepoch') AS puzzle, {_time("at")} AS tried, play, points,
            iif(shared, 'yes', 'no') AS shared""",
        f"puzzle_tries INDEXED BY puzzle_tries_by_member WHERE {_OWN}",
        "day",
        tx,
        own,
        resume,
    )
    for row in page.rows:
        play = msgspec.json.decode(row["play"], type=Scored)
        row["play"] = f"{spelled(play.tiles)} at {play.where}"
    return page


def _accounts(tx: Transaction, own: Row, resume: Any) -> Page:
    whose = (own["guild"], own["member"])
    row = {
        "season": ledger.season(tx, own["guild"]),
        "free": ledger.balance(tx, ledger.Account(own["guild"], "free", own["member"])),
        "at_stake": ledger.at_stake(tx, *whose),
        "won_at_play": ledger.winnings(tx, *whose) or 0,
    }
    return Page([row])


SECTIONS: dict[str, Callable[[Transaction, Row, Any], Page]] = {
    "members": partial(
        _listed,
        f"""name, username, notify, {_time("joined_at")} AS joined_server,
            {_time("absent_at")} AS found_absent""",
        f"members WHERE {_OWN}",
        "member_id",
    ),
    "accounts": _accounts,
    "careers": partial(
        _listed,
        """game, played, won, lost, rated_won, rated_lost, iif(season > 0, NULL, standing) AS rating,
           mu AS skill, sigma AS doubt, iif(season > 0, standing, NULL) AS net_chips,
           nullif(season, 0) AS season""",
        f"careers WHERE {_OWN}",
        "game",
    ),
    "bests": partial(
        _listed, f"game, title, value, {_time('set_at')} AS at", f"bests WHERE {_OWN}", "game, title"
    ),
    "tallies": partial(
        _listed,
        f"game, {_name('tallies.opponent_id')} AS opponent, unit, won, lost, drawn",
        f"tallies INDEXED BY tallies_by_member WHERE {_OWN}",
        "game, opponent_id, unit",
    ),
    "rating_changes": partial(
        _listed,
        f"""game, {_time("at")} AS time, game_id, iif(season > 0, NULL, standing) AS rating,
            iif(season > 0, standing, NULL) AS net_chips""",
        f"rating_changes WHERE {_OWN}",
        "game, at, game_id",
    ),
    "rated_seats": partial(
        _listed,
        f"game, game_id, {_time('at')} AS time, place, mu AS skill_after, sigma AS doubt_after",
        f"rated_seats INDEXED BY rated_by_member WHERE {_OWN}",
        "game, number",
    ),
    "games": _games,
    "actions": _actions,
    "invitations": partial(
        _listed,
        f"""id, name AS game, {_name("games.opener_id")} AS challenger, status, ending,
            {_time("updated_at")} AS last_change""",
        "games WHERE guild_id = :guild AND invited_id = :member AND status != 'live'",
        "status, id",
    ),
    "proposals": partial(
        _listed,
        f"""json_extract(proposal, '$.game') AS game, json_extract(proposal, '$.invited.name') AS invited,
            json_extract(proposal, '$.deed') AS to_confirm, json_extract(proposal, '$.reason') AS reason,
            {_time("made_at")} AS asked_for""",
        f"proposals WHERE {_OWN}",
        "id",
    ),
    "notices": partial(
        _listed,
        f"""game_id, kind AS ping_about, channel_id AS channel, {_time("nullif(due, 0)")} AS deadline,
            iif(message_id IS NULL, 'to be sent', 'sent') AS status""",
        f"notices WHERE {_OWN}",
        "game_id, version, kind",
    ),
    "tournaments": partial(
        _listed,
        f"""id AS you_organised, game, channel_id AS channel, entry, prize, status, ending,
            {_time("since")} AS since""",
        "tournaments WHERE guild_id = :guild AND organiser_id = :member",
        "id",
    ),
    "entrants": partial(
        _listed,
        """id AS tournament, game, status, entry, entrants.salt AS joined_by_press,
           iif(checked_in, 'yes', 'no') AS checked_in, iif(gone, 'yes', 'no') AS you_left, place, winnings""",
        """entrants CROSS JOIN tournaments ON id = tournament_id
           WHERE entrants.guild_id = :guild AND member_id = :member""",
        "tournament_id",
    ),
    "tips": partial(
        _listed,
        f"""tournament_id AS tournament, number + 1 AS "match",
            (SELECT {_name("pick.member_id")} FROM entrants pick
             WHERE pick.tournament_id = tips.tournament_id AND pick.number = entrant) AS picked""",
        f"tips WHERE {_OWN}",
        "tournament_id, number",
    ),
    "lessons": partial(
        _listed,
        f"""game, iif(ends_at IS NULL, 'offered', 'opened') AS lesson,
            {_time("excused_until")} AS clock_waited_until""",
        f"lessons WHERE {_OWN}",
        "game",
    ),
    "puzzle_tries": _puzzle_tries,
    "bars": partial(
        _listed,
        f"coalesce({_time('until')}, 'lifted by hand') AS until",
        "bars WHERE guild_id = :guild AND mark = :mark",
        "mark",
    ),
    "log": partial(
        _listed,
        f"""{_time("at")} AS time, {_name("log.manager_id")} AS manager,
            replace(deed, '{{member}}', {_name("log.member_id")}) AS did, reason""",
        "log WHERE guild_id = :guild AND (manager_id = :member OR member_id = :member)",
        "id",
    ),
    "corrections": partial(
        _listed, "kind AS still_to_correct, game", f"corrections WHERE {_OWN}", "kind, game"
    ),
    "transfers": _transfers,
    "exposures": partial(
        _listed, "game_id, chips AS computer_could_lose", f"exposures WHERE {_OWN}", "game_id"
    ),
    "quotas": partial(
        _listed,
        f"""iif(kind LIKE 'met %', 'games against one opponent' || substr(kind, instr(kind, ' at ')), kind)
                AS kind,
            iif(kind = 'start', 'season ' || period, date(period * {_DAY}, 'unixepoch')) AS during, used""",
        "quotas WHERE guild_id = :guild AND mark = :mark",
        "quotas.kind",
    ),
}


def page(tx: Transaction, guild_id: int, member_id: int, section: str, resume: Any = None) -> Page:
    own = {"guild": guild_id, "member": member_id, "mark": mark(guild_id, member_id)}
    return SECTIONS[section](tx, own, resume)


def export_member(tx: Transaction, guild_id: int, member_id: int) -> dict[str, Any]:
    """Every page, in one go."""
    whole: dict[str, Any] = {"server": guild_id, "member": member_id}
    for section in SECTIONS:
        whole[section], resume = page(tx, guild_id, member_id, section)
        while resume is not None:
            rows, resume = page(tx, guild_id, member_id, section, resume)
            whole[section] += rows
    return whole
