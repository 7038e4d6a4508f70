"""Checking the ledger, by working out every balance and stake again from the transfers."""

from typing import NamedTuple

from bot.store.chips.ledger import SUPPLY_CAP
from bot.store.engine.files import Transaction


class Audit(NamedTuple):
    accounts: int
    transfers: int
    differences: list[str]


_ACCOUNT = "'server ' || a.guild_id || ': the ' || a.kind || ' account of ' || a.owner_id"

_CHECKS = (
    f"""SELECT {_ACCOUNT} || ' holds ' || balance || ', but its transfers come to ' || total FROM (
            SELECT *, (SELECT coalesce(sum(chips), 0) FROM transfers WHERE target = accounts.id)
                    - (SELECT coalesce(sum(chips), 0) FROM transfers WHERE source = accounts.id) AS total
            FROM accounts) a
        WHERE balance != total""",
    f"SELECT {_ACCOUNT} || ' is below zero' FROM accounts a WHERE balance < 0 AND kind != 'mint'",
    """SELECT 'server ' || guild_id || ': its accounts add up to ' || sum(balance) || ', not 0'
       FROM accounts GROUP BY guild_id HAVING sum(balance) != 0""",
    f"SELECT {_ACCOUNT} || ' has issued too many chips' FROM accounts a WHERE balance < -{SUPPLY_CAP}",
    """SELECT 'transfer ' || t.id || ' does not join two accounts of one server' FROM transfers t
       LEFT JOIN accounts s ON s.id = source LEFT JOIN accounts d ON d.id = target
       WHERE s.guild_id IS NULL OR s.guild_id IS NOT d.guild_id""",
    f"""SELECT {_ACCOUNT} || ' holds ' || balance || ' for game ' || series_id || ', which is over'
        FROM accounts a WHERE kind = 'stake' AND balance != 0
        AND series_id NOT IN (SELECT series_id FROM games WHERE status != 'over')""",
    """SELECT 'game ' || g.id || ' holds ' || coalesce(balance, 0) || ' for ' || member_id
              || ', but its stake is ' || json_extract(terms, '$.stake')
       FROM games g JOIN seats ON game_id = g.id
       LEFT JOIN accounts a ON kind = 'stake' AND a.guild_id = g.guild_id AND owner_id = member_id
                           AND a.series_id = g.series_id
       WHERE (status = 'live' OR (status = 'waiting' AND g.series_id != g.id))
         AND CASE WHEN json_valid(terms) THEN json_extract(terms, '$.stake') END
             NOT IN (0, coalesce(balance, 0))""",
    f"""WITH wins AS (
            SELECT s.guild_id, s.owner_id AS loser, d.owner_id AS winner, chips FROM transfers t
            JOIN accounts s ON s.id = source JOIN accounts d ON d.id = target
            LEFT JOIN seasons ON seasons.guild_id = s.guild_id
            WHERE reason = 'won' AND t.id > coalesce(after_transfer, 0)),
        net AS (
            SELECT guild_id, owner_id, sum(chips) AS total FROM (
                SELECT guild_id, winner AS owner_id, chips FROM wins
                UNION ALL SELECT guild_id, loser, -chips FROM wins)
            GROUP BY guild_id, owner_id)
        SELECT {_ACCOUNT} || ' shows winnings of ' || coalesce(won, 0) || ', but its transfers come to '
               || coalesce(total, 0)
        FROM accounts a LEFT JOIN net USING (guild_id, owner_id)
        WHERE kind = 'free' AND coalesce(won, 0) != coalesce(total, 0)""",
)


def audit(tx: Transaction) -> Audit:
    accounts, transfers = (
        tx.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in ("accounts", "transfers")
    )
    return Audit(accounts, transfers, [line for check in _CHECKS for (line,) in tx.execute(check)])
