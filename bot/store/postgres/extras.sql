-- These are the functions of SQLite's that the store uses, in the forms in which it uses them.
CREATE FUNCTION iif(boolean, anycompatible, anycompatible) RETURNS anycompatible LANGUAGE sql IMMUTABLE
AS 'SELECT CASE WHEN $1 THEN $2 ELSE $3 END';
CREATE FUNCTION max(bigint, bigint) RETURNS bigint IMMUTABLE RETURN greatest($1, $2);
CREATE FUNCTION min(bigint, bigint) RETURNS bigint IMMUTABLE RETURN least($1, $2);
CREATE FUNCTION instr(text, text) RETURNS integer IMMUTABLE RETURN strpos($1, $2);
CREATE FUNCTION json_extract(text, text) RETURNS text IMMUTABLE
RETURN $1::json #>> string_to_array(substr($2, 3), '.');
CREATE FUNCTION json_valid(text) RETURNS boolean LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    RETURN $1::json IS NOT NULL;
EXCEPTION WHEN invalid_text_representation THEN
    RETURN FALSE;
END $$;
CREATE FUNCTION date(double precision, text) RETURNS text STABLE
RETURN to_char(to_timestamp($1) AT TIME ZONE 'UTC', 'YYYY-MM-DD');
CREATE FUNCTION strftime(text, double precision, text) RETURNS text STABLE
RETURN to_char(to_timestamp($2) AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS"Z"');

-- These two triggers are those of the same names in migration 6.
CREATE FUNCTION close_seats() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE seats SET stage = CASE WHEN new.digest IS NULL THEN 'unplayed' ELSE 'finished' END WHERE game_id = new.id;
    RETURN NULL;
END $$;
CREATE TRIGGER close_seats AFTER UPDATE OF status ON games
FOR EACH ROW WHEN (new.status = 'over') EXECUTE FUNCTION close_seats();

CREATE FUNCTION leave_bookmark() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO bookmarks VALUES (new.id, new.entries, new.state, new.salts, new.draws) ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;
CREATE TRIGGER leave_bookmark AFTER UPDATE OF entries ON games
FOR EACH ROW WHEN (new.entries / 100 > old.entries / 100) EXECUTE FUNCTION leave_bookmark();

-- The remaining tables are about the database and its processes. They hold nothing of any member or server.
CREATE TABLE format (number integer NOT NULL);

-- A row outlives its lease, so that its process can still find out whether its last commit went through.
CREATE TABLE leases (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    shard_ids bigint[] NOT NULL,
    shards bigint NOT NULL,
    is_held boolean NOT NULL DEFAULT TRUE,
    renewed_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    last_commit bigint NOT NULL DEFAULT 0
);

CREATE TABLE claims (name text PRIMARY KEY, until timestamptz NOT NULL);
