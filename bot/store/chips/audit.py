"""Checking the ledger, by working out every balance and stake again from the transfers."""

from typing import NamedTuple

from bot.store import ranks
from bot.store.chips.ledger import SUPPLY_CAP
from bot.store.engine.files import Transaction


class Audit(NamedTuple):
    accounts: int
    transfers: int
    differences: list[str]


_ACCOUNT = "'server ' || a.guild_id || ': the ' || a.kind || ' account of ' || a.owner_id"

# The books of a server that is half erased need not balance, so every check is made without it.
_WHOLE = "NOT IN (SELECT guild_id FROM guilds WHERE erasing)"
_WITHOUT_THE_HALF_ERASED = f"""WITH
    accounts AS NOT MATERIALIZED (SELECT * FROM main.accounts WHERE guild_id {_WHOLE}),
    games AS NOT MATERIALIZED (SELECT * FROM main.games WHERE guild_id {_WHOLE}),
    tournaments AS NOT MATERIALIZED (SELECT * FROM main.tournaments WHERE guild_id {_WHOLE})"""

_SHIFTS = ", ".join(f"({shift})" for shift in ranks.SHIFTS)

_CHECKS = (
    f"""SELECT {_ACCOUNT} || ' holds ' || balance || ', but its transfers come to ' || total FROM (
            SELECT *, (SELECT coalesce(sum(chips), 0) FROM transfers WHERE target = accounts.id)
                    - (SELECT coalesce(sum(chips), 0) FROM transfers WHERE source = accounts.id) AS total
            FROM accounts) a
        WHERE balance != total""",
    f"SELECT {_ACCOUNT} || ' is below zero' FROM accounts a WHERE balance < 0 AND kind != 'mint'",
    """SELECT 'server ' || guild_id || ': its accounts add up to ' || sum(balance) || ', not 0'
       FROM accounts GROUP BY guild_id HAVING sum(balance) != 0""",
    f"""SELECT {_ACCOUNT} || ' has issued too many chips' FROM accounts a LEFT JOIN seasons USING (guild_id)
        WHERE balance + coalesce(owed, 0) < -{SUPPLY_CAP}""",
    """SELECT 'transfer ' || t.id || ' does not join two accounts of one server' FROM transfers t
       LEFT JOIN main.accounts s ON s.id = source LEFT JOIN main.accounts d ON d.id = target
       WHERE s.guild_id IS NULL OR s.guild_id IS NOT d.guild_id""",
    f"""SELECT {_ACCOUNT} || ' holds ' || balance || ' for game ' || series_id || ', which is over'
        FROM accounts a WHERE kind = 'stake' AND balance != 0
        AND series_id NOT IN (SELECT series_id FROM games WHERE status != 'over')
        AND series_id NOT IN (SELECT id FROM tournaments WHERE status != 'over')""",
    """SELECT 'game ' || g.id || ' holds ' || coalesce(balance, 0) || ' for ' || member_id
              || ', but its stake is ' || json_extract(terms, '$.stake')
       FROM games g JOIN seats ON game_id = g.id
       LEFT JOIN accounts a ON kind = 'stake' AND a.guild_id = g.guild_id AND owner_id = member_id
                           AND a.series_id = g.series_id
       WHERE (status = 'live' OR (status = 'waiting' AND g.series_id != g.id))
         AND CASE WHEN json_valid(terms) THEN CAST(json_extract(terms, '$.stake') AS BIGINT) END
             NOT IN (0, coalesce(balance, 0))""",
    f"""SELECT {_ACCOUNT} || ' shows winnings of ' || coalesce(won, 0)
               || ', but its transfers come to ' || total
        FROM (SELECT *, (SELECT coalesce(sum(chips), 0) FROM transfers
                         WHERE target = accounts.id AND reason = 'won' AND id > after_transfer)
                      - (SELECT coalesce(sum(chips), 0) FROM transfers
                         WHERE loser = accounts.id AND id > after_transfer)
                      - (SELECT coalesce(sum(chips), 0) FROM undone_winnings u WHERE u.account = accounts.id
                         AND (u.guild_id, u.season) = (accounts.guild_id, accounts.season)) AS total
              FROM accounts WHERE kind = 'free') a
        WHERE coalesce(won, 0) != total""",
    """SELECT 'transfer ' || t.id || ' is not counted against the member who lost it' FROM transfers t
       JOIN accounts s ON s.id = source LEFT JOIN main.accounts l ON l.id = loser
       LEFT JOIN erasures e ON e.guild_id = s.guild_id AND e.member_id = s.owner_id
       WHERE l.owner_id IS NOT iif(reason = 'won', coalesce(nobody_id, s.owner_id), NULL)""",
    """SELECT 'server ' || guild_id || ': ' || owed
               || ' chips are to be handed in, but old accounts hold ' || held
        FROM (SELECT *, (SELECT coalesce(sum(balance), 0) FROM accounts a
                         WHERE a.guild_id = s.guild_id AND kind = 'free' AND a.season != s.season) AS held
              FROM (SELECT guild_id, coalesce(season, 1) AS season, coalesce(owed, 0) AS owed, handed_in_to
                    FROM guilds LEFT JOIN seasons USING (guild_id) WHERE NOT erasing) s) owing
        WHERE owed != held OR (owed != 0 AND handed_in_to IS NULL)""",
    f"""SELECT DISTINCT 'server ' || guild_id || ': the ranks at ' || game || ' are miscounted' FROM (
            SELECT guild_id, game, season, column1 AS shift, listed >> column1 AS band, 1 AS members
            FROM careers, (VALUES {_SHIFTS}) shifts WHERE listed IS NOT NULL
            UNION ALL SELECT guild_id, game, season, shift, band, -members FROM rank_counts) counts
        WHERE guild_id {_WHOLE} GROUP BY guild_id, game, season, shift, band HAVING sum(members) != 0""",
    """SELECT DISTINCT 'game ' || id || ' is listed among its players'' ' || stage
              || ' games, but is ' || status
        FROM games JOIN seats ON game_id = id
        WHERE stage != iif(status != 'over', 'open', iif(digest IS NULL, 'unplayed', 'finished'))""",
)

_TOURNAMENT_CHECKS = (
    """SELECT 'tournament ' || id || ' holds ' || held || ', but its pot is ' || pot FROM (
           SELECT id, prize + entry * (SELECT count(*) FROM entrants WHERE tournament_id = t.id) AS pot,
                  (SELECT coalesce(sum(balance), 0) FROM accounts
                   WHERE kind = 'stake' AND series_id = t.id) AS held
           FROM tournaments t WHERE status != 'over') pots
       WHERE held != pot""",
    """SELECT 'tournament ' || id || ' paid out ' || paid || ', but its pot was ' || pot FROM (
           SELECT id, prize + entry * count(*) AS pot, sum(winnings) AS paid
           FROM tournaments JOIN entrants ON tournament_id = id WHERE ending = 'won'
           GROUP BY id, prize, entry) pots
       WHERE paid != pot""",
    # A deleted member's refund goes to the mint, so it is not among these.
    """SELECT 'tournament ' || id || ' changed the chips of ' || member_id || ' by ' || moved
              || ', and not by ' || owed FROM (
           SELECT t.id, member_id, iif(coalesce(ending, 'won') = 'won', winnings - entry, 0) AS owed,
                  (SELECT coalesce(sum(chips), 0) FROM accounts pot CROSS JOIN transfers ON source = pot.id
                   WHERE pot.kind = 'stake' AND pot.series_id = t.id AND +target = own.id)
                - (SELECT coalesce(sum(chips), 0) FROM accounts pot CROSS JOIN transfers ON target = pot.id
                   WHERE pot.kind = 'stake' AND pot.series_id = t.id AND +source = own.id) AS moved
           FROM tournaments t JOIN entrants ON tournament_id = t.id
           LEFT JOIN accounts own ON own.guild_id = t.guild_id AND kind = 'free' AND owner_id = member_id
           WHERE member_id > 0 AND (t.guild_id, member_id) NOT IN (SELECT guild_id, member_id FROM erasures))
       AS moves WHERE moved != owed""",
    """SELECT 'tournament ' || id || ' has no deadline' FROM tournaments
       WHERE status != 'over' AND due_at IS NULL""",
    """SELECT 'game ' || id || ' is open, but its tournament ' || tournament_id || ' is not in play'
       FROM games WHERE tournament_id != 0 AND status != 'over'
       AND tournament_id NOT IN (SELECT id FROM tournaments WHERE status = 'playing')""",
)

_PUZZLE_CHECKS = (
    f"""SELECT 'server ' || guild_id || ': a try on day ' || day || ' scored ' || points
               || ', but its puzzle''s best is ' || coalesce(CAST(best AS TEXT), 'missing')
        FROM puzzle_tries LEFT JOIN puzzles USING (guild_id, day)
        WHERE guild_id {_WHOLE} AND (best IS NULL OR points NOT BETWEEN 1 AND best)""",
    """SELECT 'server ' || guild_id || ': the puzzle of day ' || day || ' has a message in no channel'
       FROM puzzles WHERE message_id IS NOT NULL AND channel_id IS NULL""",
)


def audit(tx: Transaction) -> Audit:
    accounts, transfers = (
        tx.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in ("accounts", "transfers")
    )
    checks = (*_CHECKS, *_TOURNAMENT_CHECKS, *_PUZZLE_CHECKS)
    found = [line for check in checks for (line,) in tx.execute(f"{_WITHOUT_THE_HALF_ERASED} {check}")]
    return Audit(accounts, transfers, found)
