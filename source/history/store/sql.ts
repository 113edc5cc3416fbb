/** A SQLite connection with its statements prepared once. Rows are arrays, in the order of the query's columns. */
import Database from 'libsql';
import {remembered} from '../../system/collections.js';
import {messageOf} from '../../system/errors.js';
import {StoreError} from './errors.js';

/** Undefined is bound as NULL. */
type Value = string | number | Buffer | undefined;
type Statement = Database.Statement<[Value[]]>;

export class Sql {
	readonly #database: Database.Database;
	readonly #statements = new Map<string, Statement>();

	constructor(path: string) {
		try {
			this.#database = new Database(path);
		} catch (error) {
			// libsql gives this failure no code.
			throw messageOf(error).startsWith('ConnectionFailed') ? new StoreError(messageOf(error)) : error;
		}
	}

	get isInTransaction(): boolean {
		return this.#database.inTransaction;
	}

	exec(script: string): void {
		this.#database.exec(script);
	}

	/** Gives the id of the row that it inserted, if any. */
	run(query: string, ...values: Value[]): number {
		return Number(this.#prepared(query, false).run(values).lastInsertRowid);
	}

	row<Row extends unknown[]>(query: string, ...values: Value[]): Row | undefined {
		return this.#prepared(query, true).get(values) as Row | undefined;
	}

	/** Each call takes memory that libsql frees only in a later turn of the event loop, so a long loop uses `row`. */
	rows<Row extends unknown[]>(query: string, ...values: Value[]): Row[] {
		return this.#prepared(query, true).all(values) as Row[];
	}

	value<Result>(query: string, ...values: Value[]): Result | undefined {
		return this.row<[Result | null]>(query, ...values)?.[0] ?? undefined;
	}

	column<Result>(query: string, ...values: Value[]): Result[] {
		return this.rows<[Result]>(query, ...values).map(([value]) => value);
	}

	/** For a query whose one column is JSON. */
	objects<Result>(query: string, ...values: Value[]): Result[] {
		return JSON.parse(`[${this.column<string>(query, ...values).join()}]`);
	}

	/** For a query that always gives one JSON value. A long list crosses from SQLite fastest in this way. */
	json<Result>(query: string, ...values: Value[]): Result {
		return JSON.parse(this.value<string>(query, ...values) as string);
	}

	transaction<Result>(work: () => Result): Result {
		this.exec('BEGIN IMMEDIATE');
		try {
			const result = work();
			this.exec('COMMIT');
			return result;
		} catch (error) {
			// After some failures, a full disk among them, SQLite has rolled back by itself.
			if (this.isInTransaction) this.exec('ROLLBACK');
			throw error;
		}
	}

	close(): void {
		this.#statements.clear();
		this.#database.close();
	}

	#prepared(query: string, givesRows: boolean): Statement {
		return remembered(this.#statements, query, () => {
			const statement = this.#database.prepare<[Value[]]>(query);
			return givesRows ? statement.raw() : statement;
		});
	}
}
