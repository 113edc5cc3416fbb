/**
 * One project's open history.
 * Invariant: a transaction that has returned is on disk, whatever happens to the process or the power.
 */
import {statSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {AgentTable} from './agents.js';
import {Blobs} from './blobs.js';
import {BrokenMomentTable} from './broken-moments.js';
import {BusyFiles} from './busy-files.js';
import {CommentTable} from './comments.js';
import {ConcernTable} from './concerns.js';
import {Departures} from './departures.js';
import {isStoreError, StoreError} from './errors.js';
import {Files} from './files.js';
import {FolderTable} from './folders.js';
import {LeftToGit} from './left-to-git.js';
import {createPrivately, readNumber, writeNumber} from './lock.js';
import {Log} from './log.js';
import {NamedMoments} from './named-moments.js';
import {Reviewed} from './reviewed.js';
import {FORMAT_VERSION, MIGRATIONS} from './schema.js';
import {ShownHunks} from './shown-hunks.js';
import {Spans} from './spans.js';
import {Sql} from './sql.js';
import {StagedTable} from './staged.js';
import {TestRunTable} from './test-runs.js';
import {TurnTable} from './turns.js';

/** Single values, which docs/internals.md describes. */
type Fact =
	| 'scope'
	| 'green'
	| 'floor'
	| 'journal'
	| 'upgraded'
	| 'checkouts'
	| 'sparse'
	| 'baselines'
	| 'forgotten-at'
	| 'removed-after'
	| 'repository'
	| 'last-loss'
	| 'culprit'
	| 'dismissed-failures';

/** A larger store is not read through at each opening. Damage in it is met, and handled, where it is used. */
const CHECKED_UP_TO_BYTES = 16 * 1024 * 1024;

export class NewerFormat extends StoreError {
	constructor(readonly version: number) {
		super(`format ${version}`);
	}
}

export class Store {
	readonly sql: Sql;
	readonly blobs: Blobs;
	readonly leftToGit: LeftToGit;
	readonly files: Files;
	readonly log: Log;
	readonly departures: Departures;
	readonly spans: Spans;
	readonly busy: BusyFiles;
	readonly reviewed: Reviewed;
	readonly shownHunks: ShownHunks;
	readonly staged: StagedTable;
	readonly namedMoments: NamedMoments;
	readonly folders: FolderTable;
	readonly testRuns: TestRunTable;
	readonly comments: CommentTable;
	readonly brokenMoments: BrokenMomentTable;
	readonly agents: AgentTable;
	readonly turns: TurnTable;
	readonly concerns: ConcernTable;
	/** Outside the database, so that ids go on rising when a damaged one is replaced. */
	readonly #lastIdPath: string;
	#lastIdNoted: number;

	constructor(readonly path: string) {
		createPrivately(path);
		this.sql = new Sql(path);
		this.leftToGit = new LeftToGit(this.sql, () => this.fact('repository'));
		this.blobs = new Blobs(this.sql, this.leftToGit);
		this.files = new Files(this.sql);
		this.log = new Log(this.sql);
		this.departures = new Departures(this.sql);
		this.spans = new Spans(this.sql);
		this.busy = new BusyFiles(this.sql);
		this.reviewed = new Reviewed(this.sql);
		this.shownHunks = new ShownHunks(this.sql);
		this.staged = new StagedTable(this.sql);
		this.namedMoments = new NamedMoments(this.sql);
		this.folders = new FolderTable(this.sql);
		this.testRuns = new TestRunTable(this.sql);
		this.comments = new CommentTable(this.sql);
		this.brokenMoments = new BrokenMomentTable(this.sql);
		this.agents = new AgentTable(this.sql);
		this.turns = new TurnTable(this.sql);
		this.concerns = new ConcernTable(this.sql);
		this.#lastIdPath = join(dirname(path), 'last-id');
		this.#lastIdNoted = readNumber(this.#lastIdPath) ?? 0;
		try {
			this.#setUp();
			const isSmall = statSync(path).size <= CHECKED_UP_TO_BYTES;
			const [verdict = 'ok'] = isSmall ? this.sql.column<string>('PRAGMA quick_check(1)') : [];
			if (verdict !== 'ok') throw Object.assign(new Error(verdict.split('\n').at(-1)), {code: 'SQLITE_CORRUPT'});
		} catch (error) {
			this.sql.close();
			throw error;
		}
	}

	#setUp(): void {
		const {sql} = this;
		sql.exec('PRAGMA busy_timeout = 2000');
		const version = sql.column<number>('PRAGMA user_version')[0] ?? 0;
		if (version > FORMAT_VERSION) throw new NewerFormat(version);
		if (version === 0) sql.exec('PRAGMA page_size = 8192; PRAGMA auto_vacuum = INCREMENTAL');
		sql.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;
			PRAGMA journal_size_limit = 4194304; PRAGMA cache_size = -8000; PRAGMA temp_store = FILE`);
		// On macOS a plain fsync leaves the data in the drive's cache. Elsewhere these change nothing.
		sql.exec('PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON');
		if (version === FORMAT_VERSION) return;
		sql.transaction(() => {
			for (const migration of MIGRATIONS.slice(version)) sql.exec(migration);
			sql.exec(`PRAGMA user_version = ${FORMAT_VERSION}`);
			if (version > 0) return;
			sql.run("INSERT INTO sqlite_sequence (name, seq) VALUES ('edits', CAST(? AS INTEGER))", this.#lastIdNoted);
			this.setFact('floor', String(this.#lastIdNoted));
		});
	}

	transaction<Result>(work: () => Result): Result {
		const [result, lastId] = this.sql.transaction(() => [work(), this.log.lastId] as const);
		if (lastId !== this.#lastIdNoted) writeNumber(this.#lastIdPath, lastId);
		this.#lastIdNoted = lastId;
		return result;
	}

	fact(key: Fact): string | undefined {
		return this.sql.value('SELECT value FROM facts WHERE key = ?', key);
	}

	setFact(key: Fact, value: string | undefined): void {
		if (value === undefined) this.sql.run('DELETE FROM facts WHERE key = ?', key);
		else this.sql.run('INSERT OR REPLACE INTO facts (key, value) VALUES (?, ?)', key, value);
	}

	/** Whether `forget` has run since then. What an agent said before that may quote what was erased. */
	hasForgotten(time: number): boolean {
		return time <= Number(this.fact('forgotten-at') ?? 0);
	}

	get usedBytes(): number {
		const pragma = (name: string) => this.sql.column<number>(`PRAGMA ${name}`)[0] ?? 0;
		return (pragma('page_count') - pragma('freelist_count')) * pragma('page_size');
	}

	/** Moves the write-ahead log into the database and empties it. */
	checkpoint(): void {
		this.sql.exec('PRAGMA wal_checkpoint(TRUNCATE)');
	}

	close(): void {
		try {
			this.checkpoint();
		} catch (error) {
			// On a full disk the write-ahead log stays, and the next opening reads it.
			if (!isStoreError(error)) throw error;
		} finally {
			this.sql.close();
		}
	}
}
