-- Each seat of each rated game. `number` is the order in which a server's games of one kind were rated.
CREATE TABLE rated_seats (
    game_id INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    day INTEGER NOT NULL,
    member_id INTEGER NOT NULL,
    side INTEGER NOT NULL,
    place INTEGER NOT NULL,
    -- Their data had been deleted by then, so they were rated as a newcomer.
    is_fresh INTEGER NOT NULL DEFAULT 0,
    -- That day's meetings which these rows cannot show, because somebody has since deleted their data.
    carried INTEGER NOT NULL DEFAULT 0,
    -- The skill afterwards. Earlier releases did not keep it, so it is null until a recount gets there.
    mu REAL,
    sigma REAL,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
INSERT INTO rated_seats (game_id, seat, guild_id, game, number, at, day, member_id, side, place)
SELECT id, seat, guild_id, game, number, at, CAST(at / 86400 AS INTEGER), member_id, iif(has_sides, side, seat), place
FROM (
    SELECT id, name AS game, coalesce(at, updated_at) AS at,
           (SELECT count(DISTINCT side) > 1 FROM seats WHERE game_id = id) AS has_sides,
           row_number() OVER (
               PARTITION BY guild_id, name
               ORDER BY coalesce(at, updated_at),
                        (SELECT request_id FROM entries WHERE game_id = id ORDER BY number DESC LIMIT 1), id
           ) AS number
    FROM games LEFT JOIN (SELECT game_id, max(at) AS at FROM rating_changes WHERE season = 0 GROUP BY game_id)
                      ON game_id = id
    WHERE digest IS NOT NULL
      AND NOT EXISTS (SELECT 1 FROM seats WHERE game_id = id AND (member_id IS NULL OR place IS NULL))
      AND (at IS NOT NULL OR NOT EXISTS (SELECT 1 FROM seats WHERE game_id = id AND member_id > 0))
) JOIN seats ON game_id = id;
CREATE INDEX rated_in_order ON rated_seats (guild_id, game, number);
CREATE INDEX rated_by_member ON rated_seats (guild_id, member_id, game, number);
CREATE INDEX rated_by_day ON rated_seats (guild_id, member_id, game, day, number);
CREATE INDEX rated_without_skill ON rated_seats (guild_id, game, number) WHERE mu IS NULL;

-- A leaderboard is in the order of `listed`, which puts provisional ratings last and leaves out the absent.
ALTER TABLE careers ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;
ALTER TABLE careers ADD COLUMN is_absent INTEGER NOT NULL DEFAULT 0;
UPDATE careers AS c SET rated = (
    SELECT count(*) FROM rated_seats r WHERE (r.guild_id, r.member_id, r.game) = (c.guild_id, c.member_id, c.game));
ALTER TABLE careers ADD COLUMN listed INTEGER GENERATED ALWAYS AS (
    CASE WHEN is_absent THEN NULL WHEN season = 0 AND rated < 5 THEN standing - 1048576 ELSE standing END) VIRTUAL;
DROP INDEX careers_by_standing;
CREATE INDEX careers_by_standing ON careers (guild_id, game, season, listed DESC, member_id) WHERE listed IS NOT NULL;
DELETE FROM rank_counts;
INSERT INTO rank_counts
SELECT guild_id, game, season, value, listed >> value, count(*)
FROM careers, json_each('[0, 5, 10, 15, 20, 25]') WHERE listed IS NOT NULL GROUP BY 1, 2, 3, 4, 5;

-- `absent_at` is when Discord last said that they are not in the server.
ALTER TABLE members ADD COLUMN absent_at REAL;
ALTER TABLE members ADD COLUMN joined_at REAL;
CREATE INDEX absent_members ON members (guild_id, absent_at) WHERE absent_at IS NOT NULL;

-- `part` is `game`, `series` for the series that the game closed, or one seat of a table, such as `seat 2`.
CREATE TABLE voids (
    game_id INTEGER NOT NULL,
    part TEXT NOT NULL,
    guild_id INTEGER NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (game_id, part)
) WITHOUT ROWID;
CREATE INDEX later_matches ON games (series_id) WHERE series_id != id;

-- Winnings that no longer count. `is_whole` is whether that is all that the account won or lost there.
CREATE TABLE undone_winnings (
    guild_id INTEGER NOT NULL,
    account INTEGER NOT NULL,
    season INTEGER NOT NULL,
    series_id INTEGER NOT NULL,
    chips INTEGER NOT NULL,
    is_whole INTEGER NOT NULL,
    PRIMARY KEY (guild_id, account, season, series_id)
) WITHOUT ROWID;

-- What a void or a wipe has left to do. `figure` is how far it has got or, for `chips`, how many are owed.
CREATE TABLE corrections (
    guild_id INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('wipe', 'chips', 'ratings', 'bests')),
    member_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    figure INTEGER NOT NULL,
    PRIMARY KEY (guild_id, kind, member_id, game)
) WITHOUT ROWID;

-- A bar is kept under the member's hash, so that it outlasts the deletion of their data.
CREATE TABLE bars (
    guild_id INTEGER NOT NULL,
    mark TEXT NOT NULL,
    until REAL,
    PRIMARY KEY (guild_id, mark)
) WITHOUT ROWID;
CREATE INDEX bars_by_end ON bars (until) WHERE until IS NOT NULL;

CREATE TABLE log (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    at REAL NOT NULL,
    manager_id INTEGER NOT NULL,
    deed TEXT NOT NULL,
    member_id INTEGER,
    reason TEXT NOT NULL,
    -- The channel that it has yet to be posted in.
    owed_to INTEGER
);
CREATE INDEX log_by_guild ON log (guild_id, id);
CREATE INDEX log_by_manager ON log (guild_id, manager_id);
CREATE INDEX log_by_member ON log (guild_id, member_id);
CREATE INDEX log_owed ON log (id) WHERE owed_to IS NOT NULL;
