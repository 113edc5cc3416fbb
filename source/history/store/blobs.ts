/**
 * File contents, stored once each under their hash.
 * Invariant: bytes that do not match their hash are never handed out.
 */
import {brotliCompressSync, brotliDecompressSync, constants} from 'node:zlib';
import {ABSENT, hashOf, isUnstored, type State, sha256} from '../state.js';
import type {LeftToGit} from './left-to-git.js';
import type {Sql} from './sql.js';

/** Below this, setting up the compressor costs more than it saves. */
const WORTH_COMPRESSING = 512;

/** At this quality Brotli packs source text nearly as well as the quickest deflate, and takes less time. */
const compress = (bytes: Buffer): Buffer =>
	brotliCompressSync(bytes, {
		chunkSize: Math.min(bytes.length, 65_536),
		params: {[constants.BROTLI_PARAM_QUALITY]: 0},
	});

export class Blobs {
	constructor(
		private readonly sql: Sql,
		private readonly leftToGit: LeftToGit,
	) {}

	has(state: State): boolean {
		return !!(this.sql.row('SELECT 1 FROM blobs WHERE hash = ?', hashOf(state)) ?? this.leftToGit.load(state));
	}

	/** Most contents are new, so asking first would cost more than compressing the odd one in vain. */
	put(state: State, bytes: Buffer): void {
		const packed = bytes.length < WORTH_COMPRESSING ? bytes : compress(bytes);
		const [encoding, data] = packed.length < bytes.length ? ['brotli', packed] : ['raw', bytes];
		const query = 'INSERT OR IGNORE INTO blobs (hash, encoding, data) VALUES (?, ?, ?)';
		this.sql.run(query, hashOf(state), encoding, data);
	}

	readonly load = (state: State): Buffer | undefined => {
		if (state === ABSENT || isUnstored(state)) return undefined;
		return this.#stored(state) ?? this.leftToGit.load(state);
	};

	#stored(state: State): Buffer | undefined {
		const row = this.sql.row<[string, Buffer]>('SELECT encoding, data FROM blobs WHERE hash = ?', hashOf(state));
		if (!row) return undefined;
		try {
			const bytes = row[0] === 'brotli' ? brotliDecompressSync(row[1]) : row[1];
			return sha256(bytes) === hashOf(state) ? bytes : undefined;
		} catch (error) {
			// Only the decompressor's errors have a number. What it refuses is as good as missing, and `doctor` finds it.
			if (error instanceof Error && 'errno' in error) return undefined;
			throw error;
		}
	}

	/** Like `put`, but also replaces a damaged copy. For bytes that are about to be overwritten on disk. */
	secure(state: State, bytes: Buffer): void {
		if (this.#stored(state)) return;
		this.remove(state);
		this.put(state, bytes);
	}

	remove(state: State): void {
		this.sql.run('DELETE FROM blobs WHERE hash = ?', hashOf(state));
	}

	/** In the order in which they were stored. */
	hashes(): string[] {
		return this.sql.column('SELECT hash FROM blobs ORDER BY rowid');
	}

	damaged(): string[] {
		return this.hashes().filter(hash => !this.#stored(hash));
	}

	removeUnused(): void {
		const used = `SELECT substr(state, -64) FROM files
			UNION ALL SELECT substr(before, -64) FROM edits
			UNION ALL SELECT substr(after, -64) FROM edits
			UNION ALL SELECT substr(before, -64) FROM spans
			UNION ALL SELECT substr(after, -64) FROM spans
			UNION ALL SELECT substr(state, -64) FROM departures`;
		for (const table of ['blobs', 'left_to_git']) this.sql.exec(`DELETE FROM ${table} WHERE hash NOT IN (${used})`);
	}
}
