/** The store's format, which docs/store.md describes. A change to it needs a new version and a migration. */

export const FORMAT_VERSION = 1;

export const SCHEMA = `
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
PRAGMA user_version = ${FORMAT_VERSION};
`;
