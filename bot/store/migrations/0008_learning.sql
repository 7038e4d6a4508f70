-- A member has a row once they have been offered a game's lesson, or have opened it.
CREATE TABLE lessons (
    guild_id INTEGER NOT NULL,
    member_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    -- Both are null until it is opened. Their clocks wait until the first, which never passes the second.
    excused_until REAL,
    ends_at REAL,
    PRIMARY KEY (guild_id, member_id, game)
) WITHOUT ROWID;

CREATE TABLE puzzles (
    guild_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    position TEXT NOT NULL,
    best INTEGER NOT NULL,
    -- The rest is its results message, which it owes Discord for as long as `shown` is behind `version`.
    channel_id INTEGER,
    message_id INTEGER,
    version INTEGER NOT NULL DEFAULT 0,
    shown INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, day)
) WITHOUT ROWID;
CREATE INDEX puzzles_behind ON puzzles (day) WHERE shown < version;

CREATE TABLE puzzle_tries (
    guild_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    member_id INTEGER NOT NULL,
    play TEXT NOT NULL,
    points INTEGER NOT NULL,
    at REAL NOT NULL,
    shared INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, day, member_id)
) WITHOUT ROWID;
CREATE INDEX puzzle_tries_by_member ON puzzle_tries (guild_id, member_id, day);

ALTER TABLE guilds ADD COLUMN greeted INTEGER NOT NULL DEFAULT 0;
