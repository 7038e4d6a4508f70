-- One member at one game. `standing` orders the leaderboard: a rating, or net chips in a game of bets.
CREATE TABLE careers (
    guild_id INTEGER NOT NULL,
    member_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    played INTEGER NOT NULL DEFAULT 0,
    won INTEGER NOT NULL DEFAULT 0,
    lost INTEGER NOT NULL DEFAULT 0,
    mu REAL,
    sigma REAL,
    standing INTEGER,
    PRIMARY KEY (guild_id, member_id, game)
) WITHOUT ROWID;
CREATE INDEX careers_by_standing ON careers (guild_id, game, standing DESC, member_id) WHERE standing IS NOT NULL;

CREATE TABLE rating_changes (
    guild_id INTEGER NOT NULL,
    member_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    at REAL NOT NULL,
    game_id INTEGER NOT NULL,
    standing INTEGER NOT NULL,
    PRIMARY KEY (guild_id, member_id, game, at, game_id)
) WITHOUT ROWID;
