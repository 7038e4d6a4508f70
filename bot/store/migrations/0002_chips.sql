-- The mint issues every chip, so its balance is minus the server's supply. Owner 0 is the computer.
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('mint', 'free', 'stake')),
    owner_id INTEGER NOT NULL,
    series_id INTEGER NOT NULL,
    balance INTEGER NOT NULL DEFAULT 0 CHECK (balance >= 0 OR kind = 'mint'),
    -- Net chips won at play this season; NULL until a first win or loss.
    won INTEGER,
    UNIQUE (guild_id, kind, owner_id, series_id)
);
CREATE INDEX accounts_by_winnings ON accounts (guild_id, won DESC, owner_id) WHERE won IS NOT NULL AND owner_id > 0;
CREATE INDEX accounts_by_series ON accounts (series_id) WHERE kind = 'stake';

-- Each row is both entries: the debit of its source and the credit of its target.
CREATE TABLE transfers (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    target INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    chips INTEGER NOT NULL CHECK (chips > 0),
    reason TEXT NOT NULL,
    at REAL NOT NULL
);
CREATE INDEX transfers_by_source ON transfers (source);
CREATE INDEX transfers_by_target ON transfers (target);

CREATE TABLE seasons (
    guild_id INTEGER PRIMARY KEY,
    season INTEGER NOT NULL,
    after_transfer INTEGER NOT NULL
);

-- What a member has used of a limit in a period. Keyed by a hash, so that it can outlast their data.
CREATE TABLE quotas (
    guild_id INTEGER NOT NULL,
    mark TEXT NOT NULL,
    kind TEXT NOT NULL,
    period INTEGER NOT NULL,
    used INTEGER NOT NULL,
    PRIMARY KEY (guild_id, mark, kind)
) WITHOUT ROWID;

-- What the computer could still lose to a member at each table.
CREATE TABLE exposures (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    member_id INTEGER NOT NULL,
    chips INTEGER NOT NULL,
    PRIMARY KEY (game_id, member_id)
) WITHOUT ROWID;
CREATE INDEX exposures_by_member ON exposures (guild_id, member_id);
