/**
 * The log of edits, and of the undos and redos among them.
 * Invariant: entries are only appended, ids only grow, and only a split changes what an entry says its file held.
 */

import {type Author, EDITS_PER_WINDOW, type Edit} from '../../model/edits.js';
import type {AgentScope} from '../../model/scope.js';
import type {FileTransition, Marks} from '../../model/undo.js';
import {isUnstored} from '../state.js';
import {BRIEF_FIELDS, Briefs, completedBrief} from './briefs.js';
import type {Sql} from './sql.js';

export type LogEntry = Edit & FileTransition;
type KnownAtOnce = 'kind' | 'changedAt' | 'offline' | 'lines' | 'checkout' | 'fromCheckout' | 'partOf' | 'within';
type NewLogEntry = FileTransition & Pick<Edit, KnownAtOnce> & {burst: number | undefined};

/** One undo, rewind or redo. Its entries have the ids from `firstId` to `lastId`. */
interface Operation {
	firstId: number;
	lastId: number;
	marks: Marks;
}

const SELECT = `SELECT json_object(${BRIEF_FIELDS}, 'time', time, 'burst', burst, 'offline', offline,
	'author', json(author), 'introduced', introduced, 'introducedWarnings', introduced_warnings, 'fixed', fixed,
	'partOf', part_of, 'agentStartedAt', agent_started_at, 'command', command, 'broughtBy', brought_by,
	'unrestorable', iif(is_lost, 'the version before it is no longer kept', NULL)) FROM edits`;

// Spelt as in the indexes, which are not used otherwise.
const SESSION = "author ->> 'sessionId'";
const TURN_TIME = 'coalesce(agent_started_at, changed_at)';

export const HAS_ID_IN = 'id IN (SELECT value FROM json_each(?))';

export const asJson = (value?: object | null): string | undefined => (value ? JSON.stringify(value) : undefined);

function completed(row: LogEntry): LogEntry {
	completedBrief(row);
	row.partOf ??= undefined;
	row.agentStartedAt ??= undefined;
	row.command ??= undefined;
	row.broughtBy ??= undefined;
	row.unrestorable ??= undefined;
	row.offline = !!row.offline;
	if (isUnstored(row.before) || isUnstored(row.after)) row.unrestorable = 'the file is over the size limit';
	return row;
}

export const publicEdit = ({before: _before, after: _after, ...edit}: LogEntry): Edit => edit;

export class Log {
	readonly briefs: Briefs;

	constructor(private readonly sql: Sql) {
		this.briefs = new Briefs(sql);
	}

	get lastId(): number {
		return this.sql.value<number>("SELECT seq FROM sqlite_sequence WHERE name = 'edits'") ?? 0;
	}

	/** With no burst, the entry starts one. */
	append(added: NewLogEntry): LogEntry {
		const {path, fromPath, kind, before, after, offline, lines, checkout, fromCheckout, partOf, within} = added;
		const author: Author = {kind: kind === 'undo' || kind === 'redo' ? 'sidelight' : 'other'};
		const time = Date.now();
		const changedAt = Math.floor(added.changedAt);
		const burst = added.burst ?? this.lastId + 1;
		const id = this.sql.run(
			`INSERT INTO edits (path, from_path, kind, before, after, time, changed_at, burst, offline, added, removed, author,
			checkout, from_checkout, part_of, within) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			...[path, fromPath, kind, before, after, time, changedAt, burst, Number(offline)],
			...[
				lines?.added,
				lines?.removed,
				asJson(author),
				asJson(checkout),
				asJson(fromCheckout),
				partOf,
				asJson(within),
			],
		);
		const effects = {introduced: 0, introducedWarnings: 0, fixed: 0};
		return completed({id, ...added, time, changedAt, burst, author, undone: false, ...effects});
	}

	remove(ids: readonly number[]): void {
		this.briefs.noteChanged(ids);
		this.sql.run(`DELETE FROM edits WHERE ${HAS_ID_IN}`, JSON.stringify(ids));
	}

	has(id: number): boolean {
		return this.sql.row('SELECT 1 FROM edits WHERE id = ?', id) !== undefined;
	}

	get(id: number): LogEntry | undefined {
		return this.#one('id = ?', id);
	}

	/** Like the other lists here, oldest first. */
	between(firstId: number, lastId?: number): LogEntry[] {
		return lastId === undefined
			? [...this.eachAfter(firstId - 1)]
			: this.#where('id BETWEEN ? AND ?', firstId, lastId);
	}

	windowAfter(id: number): LogEntry[] {
		return this.#where('id IN (SELECT id FROM edits WHERE id > ? ORDER BY id LIMIT ?)', id, EDITS_PER_WINDOW);
	}

	/** For a stretch that may be too long to hold. */
	*eachAfter(id: number): Generator<LogEntry> {
		for (let window = this.windowAfter(id); window.length > 0; ) {
			yield* window;
			window = this.windowAfter((window.at(-1) as LogEntry).id);
		}
	}

	/** As `isInScope` has it. */
	inScope(scope: AgentScope): LogEntry[] {
		switch (scope.kind) {
			case 'step':
				return this.#where("author ->> 'toolUseId' = ?", scope.toolUseId);
			case 'agent':
				return this.#where("author ->> 'agentId' = ?", scope.agentId);
			case 'session':
				return this.#where(`${SESSION} = ?`, scope.sessionId);
			case 'turn': {
				const isInTurn = `${SESSION} = ? AND ${TURN_TIME} >= ? AND ${TURN_TIME} < ?`;
				return this.#where(isInTurn, scope.sessionId, scope.from, scope.to);
			}
		}
	}

	/** With when each last made an edit. It steps through the index from session to session, and reads no edit. */
	sessions(): {sessionId: string; time: number}[] {
		return this.sql.objects(`WITH RECURSIVE sessions (name) AS (
			SELECT min(${SESSION}) FROM edits
			UNION ALL SELECT (SELECT min(${SESSION}) FROM edits WHERE ${SESSION} > +name) FROM sessions WHERE name NOT NULL)
			SELECT json_object('sessionId', name, 'time', (SELECT max(time) FROM edits WHERE ${SESSION} = +name))
			FROM sessions WHERE name NOT NULL`);
	}

	subagentIds(): string[] {
		return this.sql.column("SELECT DISTINCT author ->> 'agentId' AS name FROM edits WHERE name NOT NULL");
	}

	get size(): {edits: number; latestId: number} {
		return this.sql.json("SELECT json_object('edits', count(*), 'latestId', coalesce(max(id), 0)) FROM edits");
	}

	idsWithCommands(): number[] {
		return this.sql.json('SELECT json_group_array(id) FROM edits WHERE command NOT NULL');
	}

	withIds(ids: readonly number[]): LogEntry[] {
		return this.#where(HAS_ID_IN, JSON.stringify(ids));
	}

	inBurst(burst: number): LogEntry[] {
		const end = 'coalesce((SELECT min(id) FROM edits WHERE id > ?1 AND burst > ?1), ?2)';
		return this.#where(`id >= ?1 AND id < ${end} AND burst = ?1`, burst, Number.MAX_SAFE_INTEGER);
	}

	touching(path: string): LogEntry[] {
		return this.#where('path = ? OR from_path = ?', path, path);
	}

	latestTouching(path: string): LogEntry | undefined {
		return this.#one('id = (SELECT max(id) FROM edits WHERE path = ?1 OR from_path = ?1)', path);
	}

	/** For the first part of an entry that is being split. */
	shorten({id, after, lines}: LogEntry): void {
		this.briefs.noteChanged([id]);
		const query = 'UPDATE edits SET after = ?, added = ?, removed = ? WHERE id = ?';
		this.sql.run(query, after, lines?.added, lines?.removed, id);
	}

	/** Undone edits do not count, nor those that came with a checkout or with others' commits. */
	editedPaths(): string[] {
		const isOwnWork =
			"NOT undone AND kind NOT IN ('undo', 'redo') AND from_checkout IS NULL AND brought_by IS NULL";
		return this.sql.column(`SELECT DISTINCT path FROM edits WHERE ${isOwnWork}`);
	}

	pathsEditedBy(ids: readonly number[]): string[] {
		return this.sql.column(`SELECT DISTINCT path FROM edits WHERE ${HAS_ID_IN}`, JSON.stringify(ids));
	}

	countFor(path: string): number {
		return this.sql.value<number>('SELECT count(*) FROM edits WHERE path = ?', path) ?? 0;
	}

	movesAfter(id: number): LogEntry[] {
		return this.#where('from_path IS NOT NULL AND id > ?', id);
	}

	/** The undos and redos of parts of edits. */
	partialAfter(id: number): LogEntry[] {
		return this.#where('within IS NOT NULL AND id > ?', id);
	}

	annotate(note: Pick<Edit, 'id'> & Partial<Edit>): void {
		this.sql.run(
			`UPDATE edits SET author = coalesce(?, author), introduced = coalesce(?, introduced), fixed = coalesce(?, fixed),
			introduced_warnings = coalesce(?, introduced_warnings), agent_started_at = iif(?1 IS NULL, agent_started_at, ?),
			command = iif(?1 IS NULL, command, ?) WHERE id = ?`,
			...[asJson(note.author), note.introduced, note.fixed, note.introducedWarnings, note.agentStartedAt],
			...[note.command, note.id],
		);
	}

	/** For an entry that came with other people's commits, whoever was taken for its author. */
	markBrought(id: number, by: NonNullable<Edit['broughtBy']>): void {
		const query =
			'UPDATE edits SET brought_by = ?, author = ?, command = NULL, agent_started_at = NULL WHERE id = ?';
		this.sql.run(query, by, asJson({kind: 'other'}), id);
	}

	/** The latest commits that edits were made on. */
	knownCommits(most: number): string[] {
		const commits = "SELECT id, checkout ->> 'commit' AS hash FROM edits";
		return this.sql.column(
			`SELECT hash FROM (${commits}) WHERE hash NOT NULL GROUP BY hash ORDER BY max(id) DESC LIMIT ?`,
			most,
		);
	}

	/** Gives the marks that really changed. */
	mark({undone, broughtBack}: Marks): Marks {
		this.briefs.noteChanged([...undone, ...broughtBack]);
		const query = `UPDATE edits SET undone = ?1 WHERE undone != ?1 AND ${HAS_ID_IN} RETURNING id`;
		const set = (ids: number[], to: number) => this.sql.column<number>(query, to, JSON.stringify(ids));
		return {undone: set(undone, 1), broughtBack: set(broughtBack, 0)};
	}

	addOperation(kind: 'undo' | 'redo', {firstId, lastId, marks}: Operation): void {
		const query = 'INSERT INTO operations (first_id, last_id, kind, marks) VALUES (?, ?, ?, ?)';
		this.sql.run(query, firstId, lastId, kind, JSON.stringify(marks));
	}

	/** Gives the ids of the undo's entries, which count as undone from now on. */
	markRedone(firstId: number): number[] {
		this.sql.run('UPDATE operations SET redone = 1 WHERE first_id = ?', firstId);
		const query = 'UPDATE edits SET undone = 1 WHERE id >= ?1 AND burst = ?1 RETURNING id';
		const ids = this.sql.column<number>(query, firstId);
		this.briefs.noteChanged(ids);
		return ids;
	}

	isRedoable(firstId: number): boolean {
		return this.#operations('first_id = ? AND NOT redone', firstId).length > 0;
	}

	operationsAfter(id: number): Operation[] {
		return this.#operations('first_id > ? ORDER BY first_id', id);
	}

	/** The latest undo or rewind that has not been redone, of all or of those that touched one file. */
	redoable(path?: string): Operation | undefined {
		const touches = '(?1 IS NULL OR first_id IN (SELECT burst FROM edits WHERE path = ?1 OR from_path = ?1))';
		return this.#operations(`kind = 'undo' AND NOT redone AND ${touches} ORDER BY first_id DESC LIMIT 1`, path)[0];
	}

	/** The files that have lost an edit later than this one, to retention or to `forget`. */
	gapsAfter(id: number): string[] {
		return this.sql.column('SELECT path FROM gaps WHERE last_id > ? ORDER BY path', id);
	}

	/** The newest edit that a file has lost, also where a span is left of it. */
	lastDropped(path: string): number | undefined {
		const lost = 'SELECT last_id FROM gaps WHERE path = ?1 UNION ALL SELECT last_id FROM spans WHERE path = ?1';
		return this.sql.value(`SELECT max(last_id) FROM (${lost})`, path);
	}

	#one(condition: string, value: string | number): LogEntry | undefined {
		const entry = this.sql.value<string>(`${SELECT} WHERE ${condition}`, value);
		return entry === undefined ? undefined : completed(JSON.parse(entry));
	}

	#where(condition: string, ...values: (string | number)[]): LogEntry[] {
		return this.sql.objects<LogEntry>(`${SELECT} WHERE ${condition} ORDER BY id`, ...values).map(completed);
	}

	#operations(condition: string, value: string | number | undefined): Operation[] {
		const operation = "json_object('firstId', first_id, 'lastId', last_id, 'marks', json(marks))";
		return this.sql.objects(`SELECT ${operation} FROM operations WHERE ${condition}`, value);
	}
}
