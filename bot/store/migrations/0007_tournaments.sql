-- A tournament takes its id from the games' sequence. Its pot is the stake accounts with that `series_id`.
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    organiser_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    entry INTEGER NOT NULL,
    prize INTEGER NOT NULL,
    follows INTEGER,
    status TEXT NOT NULL CHECK (status IN ('open', 'check-in', 'playing', 'over')),
    ending TEXT,
    seed TEXT NOT NULL,
    salt TEXT NOT NULL,
    since REAL NOT NULL,
    deadline REAL NOT NULL,
    due_at REAL,
    -- These three are its outbox: the version that its message shows, and the last status that was announced.
    version INTEGER NOT NULL,
    shown INTEGER NOT NULL,
    announced TEXT,
    plan TEXT NOT NULL,
    matches TEXT NOT NULL
);
CREATE UNIQUE INDEX one_open_tournament_a_channel ON tournaments (guild_id, channel_id) WHERE status != 'over';
CREATE INDEX tournaments_by_guild ON tournaments (guild_id, id);
CREATE INDEX tournaments_won ON tournaments (guild_id, game, since) WHERE ending = 'won';
CREATE INDEX tournaments_by_organiser ON tournaments (guild_id, organiser_id);
CREATE INDEX tournaments_by_deadline ON tournaments (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tournaments_behind ON tournaments (id) WHERE shown < version;

-- Matches name an entrant by `number`, so that deleting a member's data leaves the bracket whole.
CREATE TABLE entrants (
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    number INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    member_id INTEGER NOT NULL,
    salt TEXT NOT NULL,
    checked_in INTEGER NOT NULL,
    gone INTEGER NOT NULL,
    place INTEGER,
    winnings INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, number)
) WITHOUT ROWID;
CREATE INDEX entrants_by_member ON entrants (guild_id, member_id);
CREATE INDEX champions ON entrants (guild_id, member_id, place) WHERE place = 1;

CREATE TABLE tips (
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    number INTEGER NOT NULL,
    member_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    entrant INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, number, member_id)
) WITHOUT ROWID;
CREATE INDEX tips_by_member ON tips (guild_id, member_id);

-- An ordinary game has 0. A tournament's match can share its channel with one, so neither waits for the other.
ALTER TABLE games ADD COLUMN tournament_id INTEGER NOT NULL DEFAULT 0;
DROP INDEX one_open_game_a_channel;
CREATE UNIQUE INDEX one_open_game_a_channel ON games (channel_id, tournament_id) WHERE status != 'over';
CREATE INDEX open_tournament_games ON games (tournament_id) WHERE tournament_id != 0 AND status != 'over';
