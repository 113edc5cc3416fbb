/**
 * All queries of opencode's database. Invariant: it is only read, and no transaction outlasts a query.
 * libsql ignores its `readonly` option, and keeps a closed file open until its statements are collected. So the file is
 * attached by a read-only URI to a database in memory, and detached when the reading pauses.
 */
import {createRequire} from 'node:module';
import {pathToFileURL} from 'node:url';
import type Database from 'libsql';
import {remembered} from '../../../system/collections.js';
import {messageOf, UserError} from '../../../system/errors.js';
import {changeKeyOf, statOf} from '../../../system/stats.js';

const IDLE_MS = 50;
/** A step that is under way is in one of its session's last messages. */
export const LIVE_MESSAGES = 8;

export interface SessionRecord {
	id: string;
	parent_id: string | null;
	directory: string;
	title: string;
	time_updated: number;
}

export type RecordAddress = [id: string, messageId: string, updatedAt: number, messageCreatedAt: number];

export class OpencodeDatabase {
	#connection: Database.Database | undefined;
	readonly #statements = new Map<string, Database.Statement<unknown[]>>();
	/** What was true of the file when it was attached. */
	#attachedAs: string | undefined;
	#idle: NodeJS.Timeout | undefined;

	constructor(readonly path: string) {}

	sessions(updatedSince: number): SessionRecord[] {
		return this.#json(
			`SELECT json_group_array(json_object('id', id, 'parent_id', parent_id, 'directory', directory, 'title', title,
				'time_updated', time_updated)) FROM session WHERE time_updated >= ?`,
			updatedSince,
		);
	}

	sessionCount(): number {
		return this.#json('SELECT json(count(*)) FROM session');
	}

	/** When its latest messages, or their parts, last changed. A session's own time does not follow those. */
	lastWritten(sessionId: string): number {
		return this.#json(
			`SELECT json(coalesce(max(max(m.time_updated, coalesce(p.time_updated, 0))), 0))
			FROM (SELECT id, time_updated FROM message WHERE session_id = ? ORDER BY time_created DESC LIMIT ${LIVE_MESSAGES}) m
			LEFT JOIN part p ON p.message_id = m.id`,
			sessionId,
		);
	}

	lastMessage(sessionId: string): string | undefined {
		return this.#row(
			'SELECT data FROM message WHERE session_id = ? ORDER BY time_created DESC LIMIT 1',
			sessionId,
		)?.[0];
	}

	/** Says from where it has been rewound. */
	revert(sessionId: string): string | undefined {
		return this.#row("SELECT coalesce(revert, '') FROM session WHERE id = ?", sessionId)?.[0];
	}

	rowCount(sessionId: string): number {
		return this.#json(
			`SELECT json((SELECT count(*) FROM message WHERE session_id = ?1) + (SELECT count(*) FROM part WHERE session_id = ?1))`,
			sessionId,
		);
	}

	/** Each message from that time on, followed by its parts. */
	addresses(sessionId: string, createdSince: number): RecordAddress[] {
		return this.#json(
			`WITH m AS (SELECT id, time_created, time_updated FROM message WHERE session_id = ?1 AND time_created >= ?2)
			SELECT json_group_array(json_array(id, message_id, time_updated, at)) FROM (
				SELECT time_created AS at, id AS message_id, 0 AS rank, id, time_updated FROM m
				UNION ALL SELECT m.time_created, m.id, 1, p.id, p.time_updated FROM m CROSS JOIN part p ON p.message_id = m.id
				ORDER BY 1, 2, 3, 4)`,
			sessionId,
			createdSince,
		);
	}

	message(id: string): string[] | undefined {
		return this.#row('SELECT data, time_created FROM message WHERE id = ?', id);
	}

	part(id: string): string[] | undefined {
		return this.#row('SELECT data, time_created FROM part WHERE id = ?', id);
	}

	#json<Result>(query: string, ...values: unknown[]): Result {
		return JSON.parse(this.#row(query, ...values)?.[0] ?? 'null');
	}

	#row(query: string, ...values: unknown[]): string[] | undefined {
		try {
			const connection = this.#attach();
			const statement = remembered(this.#statements, query, () => connection.prepare(query).raw());
			// Running it to its end is what ends its transaction.
			return (statement.all(values) as unknown[][])[0]?.map(String);
		} catch (error) {
			const nextStep =
				"If opencode has been upgraded, upgrade sidelight too. Other clients' sessions are not affected.";
			throw new UserError({cause: `Cannot read ${this.path}: ${messageOf(error)}`, nextStep});
		}
	}

	#attach(): Database.Database {
		// Loading it takes a while, and most people have no such database.
		this.#connection ??= new (createRequire(import.meta.url)('libsql') as typeof Database)(':memory:', {
			timeout: 200,
		});
		// With no log beside it nobody is writing, and only an immutable file is read without making one.
		const hasWriter = statOf(`${this.path}-wal`) ?? statOf(`${this.path}-journal`);
		const stats = statOf(this.path);
		const state = hasWriter ? `${stats?.ino}` : changeKeyOf(stats);
		if (state !== this.#attachedAs) {
			this.#detach();
			const uri = `${pathToFileURL(this.path)}?mode=ro${hasWriter ? '' : '&immutable=1'}`;
			this.#connection.prepare('ATTACH ? AS opencode').run([uri]);
			this.#attachedAs = state;
		}
		this.#idle ??= setTimeout(() => this.#detach(), IDLE_MS).unref();
		this.#idle.refresh();
		return this.#connection;
	}

	#detach(): void {
		if (this.#attachedAs !== undefined) this.#connection?.exec('DETACH opencode');
		this.#attachedAs = undefined;
	}
}
