-- Games whose end has yet to reach their board. Nobody presses such a board, so only a restart would mend it.
CREATE TABLE unshown_endings (game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE);

CREATE TRIGGER note_unshown_ending AFTER UPDATE OF status ON games
WHEN new.status = 'over' AND old.status != 'over'
BEGIN
    INSERT OR IGNORE INTO unshown_endings VALUES (new.id);
END;
