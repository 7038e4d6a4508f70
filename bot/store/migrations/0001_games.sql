CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE guilds (
    guild_id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}',
    left_at REAL
);

CREATE TABLE members (
    guild_id INTEGER NOT NULL,
    member_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    notify TEXT NOT NULL DEFAULT 'reminders',
    PRIMARY KEY (guild_id, member_id)
) WITHOUT ROWID;

-- AUTOINCREMENT, because old buttons name a game by its id for ever.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    name TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('waiting', 'live', 'over')),
    ending TEXT,
    series_id INTEGER NOT NULL,
    follows INTEGER,
    opener_id INTEGER NOT NULL,
    invited_id INTEGER,
    rules_version INTEGER NOT NULL,
    seed TEXT NOT NULL,
    draws INTEGER NOT NULL,
    digest TEXT,
    version INTEGER NOT NULL,
    entries INTEGER NOT NULL,
    updated_at REAL NOT NULL,
    due_at REAL,
    terms TEXT NOT NULL,
    tally TEXT NOT NULL,
    options TEXT NOT NULL,
    opening TEXT NOT NULL,
    salts TEXT NOT NULL,
    deadlines TEXT NOT NULL,
    removed TEXT NOT NULL,
    state TEXT NOT NULL
);
CREATE UNIQUE INDEX one_open_game_a_channel ON games (channel_id) WHERE status != 'over';
CREATE INDEX games_by_deadline ON games (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX games_by_guild ON games (guild_id, status);

CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    member_id INTEGER,
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    salt TEXT NOT NULL,
    level TEXT,
    side INTEGER NOT NULL,
    gone INTEGER NOT NULL,
    misses INTEGER NOT NULL,
    place INTEGER,
    score INTEGER,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_member ON seats (guild_id, member_id, game_id);

CREATE TABLE entries (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    entry TEXT NOT NULL,
    request_id INTEGER,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

-- What a game held when it was set aside, for whoever looks into why.
CREATE TABLE damaged_games (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    options BLOB,
    opening BLOB,
    salts BLOB,
    state BLOB
);

-- A game asked for in a busy channel, kept while its offer of a thread stands.
CREATE TABLE proposals (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    member_id INTEGER NOT NULL,
    made_at REAL NOT NULL,
    proposal TEXT NOT NULL
);

-- Head-to-head, from each member's side. Opponent 0 is the computer.
CREATE TABLE tallies (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    member_id INTEGER NOT NULL,
    opponent_id INTEGER NOT NULL,
    unit TEXT NOT NULL CHECK (unit IN ('match', 'series')),
    won INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game, member_id, opponent_id, unit)
) WITHOUT ROWID;

CREATE TABLE bests (
    guild_id INTEGER NOT NULL,
    member_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    title TEXT NOT NULL,
    value INTEGER NOT NULL,
    set_at REAL NOT NULL,
    PRIMARY KEY (guild_id, member_id, game, title)
) WITHOUT ROWID;
CREATE INDEX bests_by_title ON bests (guild_id, game, title, value DESC, set_at);
