-- PostgreSQL's tables are made from SQLite's, so these two indexes are rewritten in a form that both read.
DROP INDEX proposals_by_invited;
CREATE INDEX proposals_by_invited ON proposals (guild_id, (CAST(json_extract(proposal, '$.invited.id') AS BIGINT)));
DROP INDEX tallies_by_matches;
CREATE INDEX tallies_by_matches ON tallies (guild_id, game, member_id, (won + lost + drawn) DESC) WHERE unit = 'match';
