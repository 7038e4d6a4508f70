-- A seat carries its game's stage, so that a member's open and finished games are each one range of an index.
ALTER TABLE seats ADD COLUMN stage TEXT NOT NULL DEFAULT 'open';
UPDATE seats SET stage = (
    SELECT CASE WHEN status != 'over' THEN 'open' WHEN digest IS NULL THEN 'unplayed' ELSE 'finished' END
    FROM games WHERE id = game_id);
DROP INDEX seats_by_member;
CREATE INDEX seats_by_member ON seats (guild_id, member_id, stage, game_id);

CREATE TRIGGER close_seats AFTER UPDATE OF status ON games WHEN new.status = 'over'
BEGIN
    UPDATE seats SET stage = CASE WHEN new.digest IS NULL THEN 'unplayed' ELSE 'finished' END
    WHERE game_id = new.id;
END;

DROP INDEX games_by_guild;
CREATE INDEX games_by_guild ON games (guild_id, status, name);
CREATE INDEX finished_games_by_channel ON games (channel_id) WHERE digest IS NOT NULL;
CREATE INDEX games_awaiting_digest ON games (id) WHERE digest = '';
CREATE INDEX games_by_invited ON games (guild_id, invited_id, status)
WHERE invited_id IS NOT NULL AND status != 'live';

-- A game's state about every hundred entries, so that a replay never has to start from the beginning.
CREATE TABLE bookmarks (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    entries INTEGER NOT NULL,
    state TEXT NOT NULL,
    salts TEXT NOT NULL,
    draws INTEGER NOT NULL,
    UNIQUE (game_id, entries)
);

CREATE TRIGGER leave_bookmark AFTER UPDATE OF entries ON games WHEN new.entries / 100 > old.entries / 100
BEGIN
    INSERT OR IGNORE INTO bookmarks VALUES (new.id, new.entries, new.state, new.salts, new.draws);
END;

CREATE INDEX proposals_by_age ON proposals (made_at);
CREATE INDEX proposals_by_member ON proposals (guild_id, member_id);
CREATE INDEX proposals_by_invited ON proposals (guild_id, json_extract(proposal, '$.invited.id'));
CREATE INDEX daily_quotas ON quotas (period) WHERE kind != 'start';
CREATE INDEX tallies_by_member ON tallies (guild_id, member_id);
CREATE INDEX tallies_by_matches ON tallies (guild_id, game, member_id, won + lost + drawn DESC)
WHERE unit = 'match';
CREATE INDEX tallies_by_opponent ON tallies (guild_id, opponent_id);

-- A free account belongs to a season. Once that has ended it counts as empty, until its chips are handed in.
ALTER TABLE accounts ADD COLUMN season INTEGER NOT NULL DEFAULT 1;
-- The account's last transfer before its season, from which the audit adds up `won`.
ALTER TABLE accounts ADD COLUMN after_transfer INTEGER NOT NULL DEFAULT 0;
UPDATE accounts SET (season, after_transfer) = (
    SELECT season, after_transfer FROM seasons WHERE guild_id = accounts.guild_id)
WHERE kind = 'free' AND guild_id IN (SELECT guild_id FROM seasons);
DROP INDEX accounts_by_winnings;
CREATE INDEX accounts_by_winnings ON accounts (guild_id, season, won DESC, owner_id)
WHERE won IS NOT NULL AND owner_id > 0;
CREATE INDEX held_stakes ON accounts (guild_id, owner_id) WHERE kind = 'stake' AND balance > 0;

ALTER TABLE seasons DROP COLUMN after_transfer;
ALTER TABLE seasons ADD COLUMN began_at REAL NOT NULL DEFAULT 0;
-- The chips of earlier seasons that are still in their accounts.
ALTER TABLE seasons ADD COLUMN owed INTEGER NOT NULL DEFAULT 0;
-- The last owner whose chips were handed in, or NULL once everybody's have been.
ALTER TABLE seasons ADD COLUMN handed_in_to INTEGER;
CREATE INDEX seasons_handing_in ON seasons (guild_id) WHERE handed_in_to IS NOT NULL;

-- The free account of whoever lost a stake, which finds their losses without visiting each of their games.
ALTER TABLE transfers ADD COLUMN loser INTEGER;
UPDATE transfers SET loser = (
    SELECT free.id FROM accounts stake JOIN accounts free USING (guild_id, owner_id)
    WHERE stake.id = source AND free.kind = 'free')
WHERE reason = 'won';
CREATE INDEX transfers_by_loser ON transfers (loser) WHERE loser IS NOT NULL;

-- Net chips belong to a season. A rating belongs to none, which is written as 0.
ALTER TABLE careers ADD COLUMN rated_won INTEGER NOT NULL DEFAULT 0;
ALTER TABLE careers ADD COLUMN rated_lost INTEGER NOT NULL DEFAULT 0;
ALTER TABLE careers ADD COLUMN season INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rating_changes ADD COLUMN season INTEGER NOT NULL DEFAULT 0;
UPDATE careers SET season = coalesce((SELECT season FROM seasons WHERE guild_id = careers.guild_id), 1)
WHERE mu IS NULL AND standing IS NOT NULL;
UPDATE rating_changes AS r SET season = coalesce((
    SELECT season FROM careers c WHERE (c.guild_id, c.member_id, c.game) = (r.guild_id, r.member_id, r.game)), 0);
UPDATE careers AS c SET (rated_won, rated_lost) = (
    SELECT coalesce(sum(place = 1 AND EXISTS (SELECT 1 FROM seats WHERE game_id = r.game_id AND place != 1)), 0),
           coalesce(sum(place != 1), 0)
    FROM rating_changes r CROSS JOIN seats s ON s.game_id = r.game_id AND +s.member_id = r.member_id
    WHERE (r.guild_id, r.member_id, r.game) = (c.guild_id, c.member_id, c.game))
WHERE mu IS NOT NULL;
DROP INDEX careers_by_standing;
CREATE INDEX careers_by_standing ON careers (guild_id, game, season, standing DESC, member_id)
WHERE standing IS NOT NULL;

-- How many members of a leaderboard have `standing >> shift = band`. See bot/store/ranks.py.
CREATE TABLE rank_counts (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    season INTEGER NOT NULL,
    shift INTEGER NOT NULL,
    band INTEGER NOT NULL,
    members INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game, season, shift, band)
) WITHOUT ROWID;
INSERT INTO rank_counts
SELECT guild_id, game, season, value, standing >> value, count(*)
FROM careers, json_each('[0, 5, 10, 15, 20, 25]') WHERE standing IS NOT NULL GROUP BY 1, 2, 3, 4, 5;

-- Members whose data is part of the way through being deleted, and the id that takes their place.
CREATE TABLE erasures (
    guild_id INTEGER NOT NULL,
    member_id INTEGER NOT NULL,
    nobody_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, member_id)
) WITHOUT ROWID;

ALTER TABLE guilds ADD COLUMN erasing INTEGER NOT NULL DEFAULT 0;
CREATE INDEX guilds_being_erased ON guilds (guild_id) WHERE erasing;
