-- A game whose board has yet to show this version. It is written in the commit that changes the game.
CREATE TABLE outbox (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL
);

-- A ping that is still to be sent or, once it has a message, to be taken down when its clock stops.
CREATE TABLE notices (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,
    kind TEXT NOT NULL,
    member_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    due REAL NOT NULL,
    message_id INTEGER,
    PRIMARY KEY (game_id, version, kind, member_id)
) WITHOUT ROWID;
CREATE INDEX notices_by_member ON notices (guild_id, member_id);

-- Earlier formats did not note which boards were behind, so the latest ones are shown once more.
INSERT INTO outbox
SELECT id, version FROM games WHERE id IN (SELECT game_id FROM unshown_endings)
UNION
SELECT id, version FROM games WHERE status != 'over'
AND (message_id IS NULL OR updated_at >= (SELECT max(updated_at) FROM games WHERE status != 'over') - 30);

DROP TRIGGER note_unshown_ending;
DROP TABLE unshown_endings;
