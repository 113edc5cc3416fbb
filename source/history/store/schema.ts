/** The store's format, which docs/internals.md describes. A change to it needs a new version and a migration. */

const FORMAT_1 = `
CREATE TABLE blobs (
	hash TEXT NOT NULL UNIQUE,
	encoding TEXT NOT NULL,
	data BLOB NOT NULL
);
CREATE TABLE files (
	path TEXT PRIMARY KEY,
	state TEXT NOT NULL,
	stamp TEXT NOT NULL
) WITHOUT ROWID;
CREATE TABLE edits (
	id INTEGER PRIMARY KEY AUTOINCREMENT,
	path TEXT NOT NULL,
	from_path TEXT,
	kind TEXT NOT NULL,
	before TEXT NOT NULL,
	after TEXT NOT NULL,
	time INTEGER NOT NULL,
	changed_at REAL NOT NULL,
	burst INTEGER NOT NULL,
	offline INTEGER NOT NULL,
	added INTEGER,
	removed INTEGER,
	author TEXT NOT NULL,
	undone INTEGER NOT NULL DEFAULT 0,
	introduced INTEGER NOT NULL DEFAULT 0,
	fixed INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX edits_by_path ON edits (path);
CREATE INDEX edits_by_from_path ON edits (from_path) WHERE from_path IS NOT NULL;
CREATE TABLE operations (
	first_id INTEGER PRIMARY KEY,
	last_id INTEGER NOT NULL,
	kind TEXT NOT NULL,
	marks TEXT NOT NULL,
	redone INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE gaps (path TEXT PRIMARY KEY, last_id INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE standing_folders (path TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL);
`;

const FORMAT_2 = `
ALTER TABLE edits ADD COLUMN checkout TEXT;
ALTER TABLE edits ADD COLUMN from_checkout TEXT;
ALTER TABLE edits ADD COLUMN part_of INTEGER;
ALTER TABLE edits ADD COLUMN agent_started_at INTEGER;
ALTER TABLE edits ADD COLUMN introduced_warnings INTEGER NOT NULL DEFAULT 0;
ALTER TABLE edits ADD COLUMN within TEXT;
ALTER TABLE edits ADD COLUMN command TEXT;
CREATE TABLE departures (
	path TEXT NOT NULL,
	after_id INTEGER NOT NULL,
	state TEXT NOT NULL,
	PRIMARY KEY (path, after_id)
) WITHOUT ROWID;
CREATE TABLE spans (
	path TEXT NOT NULL,
	first_id INTEGER NOT NULL,
	last_id INTEGER NOT NULL,
	before TEXT NOT NULL,
	after TEXT NOT NULL,
	checkout TEXT,
	PRIMARY KEY (path, last_id)
) WITHOUT ROWID;
CREATE TABLE busy_files (path TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE problems (path TEXT PRIMARY KEY, reports TEXT NOT NULL);
CREATE TABLE reviewed (batch INTEGER NOT NULL, edit_id INTEGER NOT NULL, lines TEXT);
CREATE INDEX reviewed_by_edit ON reviewed (edit_id);
CREATE TABLE named_moments (name TEXT PRIMARY KEY, edit_id INTEGER NOT NULL, time INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO facts (key, value) SELECT 'upgraded', seq FROM sqlite_sequence WHERE name = 'edits';
`;

const FORMAT_3 = `
ALTER TABLE edits ADD COLUMN brought_by TEXT;
ALTER TABLE edits ADD COLUMN is_lost INTEGER NOT NULL DEFAULT 0;
UPDATE edits SET author = json_set(author, '$.client', 'claude') WHERE author ->> 'kind' = 'agent';
CREATE INDEX edits_by_turn ON edits (author ->> 'sessionId', coalesce(agent_started_at, changed_at));
CREATE INDEX edits_by_session ON edits (author ->> 'sessionId', time);
CREATE TABLE folders (path TEXT PRIMARY KEY, mode INTEGER NOT NULL, uid INTEGER NOT NULL, gid INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE left_to_git (hash TEXT PRIMARY KEY, object TEXT NOT NULL, size INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE named_files (path TEXT NOT NULL UNIQUE);
CREATE TABLE outside_writes (
	author TEXT NOT NULL,
	path TEXT NOT NULL,
	reason TEXT NOT NULL,
	changed_at INTEGER NOT NULL,
	agent_started_at INTEGER
);

CREATE TABLE test_runs (
	tool_use_id TEXT NOT NULL UNIQUE,
	session_id TEXT NOT NULL,
	agent_id TEXT,
	command TEXT NOT NULL,
	folder TEXT NOT NULL,
	result TEXT NOT NULL,
	output TEXT NOT NULL,
	time INTEGER NOT NULL,
	edit_id INTEGER NOT NULL,
	passed INTEGER,
	failed INTEGER,
	skipped INTEGER,
	failures TEXT NOT NULL DEFAULT '[]',
	reach TEXT
);
INSERT OR IGNORE INTO test_runs (tool_use_id, session_id, agent_id, command, folder, result, output, time, edit_id)
	SELECT value ->> 'toolUseId', value ->> 'sessionId', value ->> 'agentId', value ->> 'command',
	value ->> 'folder', value ->> 'result', value ->> 'output', value ->> 'time', value ->> 'editId'
	FROM json_each((SELECT value FROM facts WHERE key = 'note:test-runs'));
-- Only the latest run used to count, so no older failure comes to stand now.
INSERT INTO facts (key, value) SELECT 'dismissed-failures', time - 1 FROM test_runs ORDER BY time DESC LIMIT 1;

CREATE TABLE comments (
	id INTEGER PRIMARY KEY AUTOINCREMENT,
	session_id TEXT NOT NULL,
	text TEXT NOT NULL,
	path TEXT NOT NULL,
	lines TEXT,
	edit_id INTEGER NOT NULL,
	version TEXT,
	sent_at INTEGER,
	delivery TEXT,
	touched_by TEXT NOT NULL DEFAULT '[]',
	answer_edit_id INTEGER,
	is_withdrawn INTEGER NOT NULL DEFAULT 0
);
INSERT INTO comments (session_id, text, path, lines, edit_id, sent_at)
	SELECT value ->> 'sessionId', value ->> 'text', value ->> 'path', value ->> 'lines',
	(SELECT coalesce(max(id), 0) FROM edits), unixepoch() * 1000
	FROM json_each((SELECT value FROM facts WHERE key = 'note:comments'));

CREATE TABLE broken_moments (first_id INTEGER PRIMARY KEY, last_id INTEGER NOT NULL);
INSERT OR REPLACE INTO broken_moments SELECT value ->> 0, value ->> 1
	FROM json_each((SELECT value FROM facts WHERE key = 'note:broken-moments'));

CREATE TABLE agents (key TEXT PRIMARY KEY, started_at INTEGER, memory TEXT) WITHOUT ROWID;
INSERT INTO agents (key, started_at) SELECT replace(substr(key, 15), ':', '/'), value FROM facts WHERE key GLOB 'note:subagent:*';
INSERT INTO agents (key, memory) SELECT substr(key, 12), value FROM facts WHERE key GLOB 'note:agent:*'
	ON CONFLICT DO UPDATE SET memory = excluded.memory;

CREATE TABLE turns (
	session_id TEXT NOT NULL,
	started_at INTEGER NOT NULL,
	client TEXT,
	prompt TEXT,
	reply TEXT,
	UNIQUE (session_id, started_at)
);
INSERT INTO turns (session_id, started_at, client) SELECT substr(key, 11), value, 'claude' FROM facts WHERE key GLOB 'note:turn:*';
DELETE FROM facts WHERE key GLOB 'note:*';

ALTER TABLE spans ADD COLUMN is_unreviewed INTEGER NOT NULL DEFAULT 0;
CREATE INDEX spans_by_last_id ON spans (last_id);
CREATE TABLE lost_reviews (path TEXT PRIMARY KEY, head TEXT) WITHOUT ROWID;
CREATE TABLE staged (path TEXT PRIMARY KEY, blob TEXT NOT NULL, edit_id INTEGER NOT NULL, agent_edit_id INTEGER) WITHOUT ROWID;
CREATE TABLE shown_hunks (selection TEXT NOT NULL, path TEXT NOT NULL, keys TEXT NOT NULL, UNIQUE (selection, path));

CREATE TABLE agent_commits (
	hash TEXT NOT NULL UNIQUE,
	folder TEXT NOT NULL,
	session_id TEXT NOT NULL,
	time INTEGER NOT NULL,
	edit_id INTEGER NOT NULL
);
CREATE TABLE concerns (
	id TEXT NOT NULL UNIQUE,
	path TEXT NOT NULL,
	line INTEGER,
	edit_id INTEGER NOT NULL,
	author TEXT NOT NULL,
	changed_at INTEGER NOT NULL,
	agent_started_at INTEGER,
	cause TEXT NOT NULL,
	places TEXT NOT NULL,
	state TEXT NOT NULL,
	as_of_edit INTEGER NOT NULL,
	stands INTEGER NOT NULL,
	is_kept INTEGER NOT NULL
);
`;

/** Each leads from the format before it. A new store goes through them all. */
export const MIGRATIONS = [FORMAT_1, FORMAT_2, FORMAT_3];
export const FORMAT_VERSION = MIGRATIONS.length;
