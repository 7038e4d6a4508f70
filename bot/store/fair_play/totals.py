"""Records and tallies, both as they are stored and as the games themselves give them, for the audit."""

import json
from collections.abc import Sequence

from bot.store.engine.files import Transaction

# A server whose data is being erased or corrected is in between two consistent states.
_SETTLED = """SELECT guild_id FROM guilds WHERE NOT erasing
              AND guild_id NOT IN (SELECT guild_id FROM erasures)
              AND guild_id NOT IN (SELECT guild_id FROM corrections)"""

_COUNTED = f"""WITH counted AS NOT MATERIALIZED (
    SELECT g.id, g.guild_id, g.name AS game, s.seat, s.member_id, s.place,
           (SELECT max(place) = 1 FROM seats WHERE game_id = g.id) AS is_tie
    FROM games g JOIN seats s ON s.game_id = g.id
    WHERE g.digest IS NOT NULL AND s.member_id > 0 AND g.guild_id IN ({_SETTLED})
      AND NOT EXISTS (SELECT 1 FROM voids WHERE game_id = g.id AND part IN ('game', 'seat ' || s.seat)))"""

_TALLIES = f"""{_COUNTED}, series AS (
    SELECT id, guild_id, name AS game, json_extract(tally, '$.winner') AS winner FROM games
    WHERE status = 'over' AND guild_id IN ({_SETTLED})
      AND iif(json_valid(terms) AND json_valid(tally),
              json_extract(terms, '$.matches') > 1 AND json_extract(tally, '$.over'), 0)
      AND NOT EXISTS (SELECT 1 FROM voids WHERE game_id = id AND part = 'series'))
SELECT DISTINCT 'server ' || guild_id || ': the ' || unit || ' tally of ' || member_id || ' against '
       || opponent_id || ' at ' || game || ' is not what their games come to'
FROM (
    SELECT c.guild_id, game, c.member_id, coalesce(o.member_id, 0) AS opponent_id, 'match' AS unit,
           c.place < o.place AS won, c.place > o.place AS lost, c.place = o.place AS drawn
    FROM counted c JOIN seats o ON o.game_id = c.id AND o.seat != c.seat
    WHERE c.place IS NOT NULL AND (SELECT count(*) FROM seats WHERE game_id = c.id) = 2
    UNION ALL
    SELECT series.guild_id, game, s.member_id, coalesce(o.member_id, 0), 'series',
           winner IS s.seat, winner IS o.seat, winner IS NULL
    FROM series JOIN seats s ON s.game_id = id JOIN seats o ON o.game_id = id AND o.seat != s.seat
    WHERE s.member_id > 0 AND (winner IS NOT NULL OR s.place IS NOT NULL)
    UNION ALL
    SELECT guild_id, game, member_id, opponent_id, unit, -won, -lost, -drawn FROM tallies
    WHERE member_id > 0 AND guild_id IN ({_SETTLED}))
GROUP BY guild_id, game, member_id, opponent_id, unit HAVING sum(won) OR sum(lost) OR sum(drawn)"""

_RECORDS = f"""{_COUNTED}
SELECT 'server ' || guild_id || ': the record of ' || member_id || ' at ' || game
       || ' is not what their games come to'
FROM (
    SELECT guild_id, game, member_id, won, lost, is_rated, is_rated AND won AS rated_won,
           is_rated AND lost AS rated_lost,
           (place IS NOT NULL) + (game IN (SELECT value FROM json_each(:drop_in))) AS played
    FROM (SELECT *, place IS 1 AND NOT is_tie AS won, coalesce(place > 1, 0) AS lost,
                 EXISTS (SELECT 1 FROM rated_seats WHERE game_id = id) AS is_rated FROM counted)
    UNION ALL
    SELECT guild_id, game, member_id, -won, -lost, -rated, -rated_won, -rated_lost, -played FROM careers
    WHERE guild_id IN ({_SETTLED}))
WHERE game IN (SELECT value FROM json_each(:installed)) GROUP BY guild_id, game, member_id
HAVING sum(played) OR sum(won) OR sum(lost) OR sum(is_rated) OR sum(rated_won) OR sum(rated_lost)"""

_RATED = f"""SELECT DISTINCT 'game ' || game_id || ' was rated on a result that it does not have'
FROM rated_seats r LEFT JOIN seats s USING (game_id, seat) WHERE r.guild_id IN ({_SETTLED})
  AND ((r.member_id, r.place) IS NOT (s.member_id, s.place)
       OR EXISTS (SELECT 1 FROM voids WHERE game_id = r.game_id AND part = 'game'))"""


def differences(tx: Transaction, installed: Sequence[str], drop_in: Sequence[str]) -> list[str]:
    kinds = {"installed": json.dumps(installed), "drop_in": json.dumps(drop_in)}
    return [line for query in (_TALLIES, _RECORDS, _RATED) for (line,) in tx.execute(query, kinds)]


def rated_boards(tx: Transaction) -> list[tuple[int, str]]:
    """Each server and game whose ratings follow from what is stored.

    An earlier release did not note how a deletion affected a rating, so where it had one they may not.
    """
    return list(
        tx.execute(
            f"""SELECT guild_id, game FROM rated_seats WHERE guild_id IN ({_SETTLED})
                UNION SELECT guild_id, game FROM careers WHERE mu IS NOT NULL AND guild_id IN ({_SETTLED})
                EXCEPT SELECT guild_id, game FROM rated_seats WHERE mu IS NULL AND member_id < 0"""
        )
    )


def stored_ratings(tx: Transaction, guild_id: int, game: str) -> dict[int, tuple[float, float, int]]:
    query = """SELECT member_id, mu, sigma, standing FROM careers
               WHERE guild_id = ? AND game = ? AND mu IS NOT NULL"""
    return {
        member_id: (mu, sigma, shown) for member_id, mu, sigma, shown in tx.execute(query, (guild_id, game))
    }
