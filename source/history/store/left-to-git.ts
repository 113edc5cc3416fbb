/**
 * The contents that a removed worktree's store has given up, since its repository holds them.
 * Invariant: what git gives is checked against the store's own hash.
 */
import {gitBlobs} from '../../project/run-git.js';
import {hashOf, type State, sha256} from '../state.js';
import type {Sql} from './sql.js';

export interface GitContent {
	hash: string;
	/** git's id of it. */
	object: string;
	size: number;
}

const AT_ONCE = {contents: 2000, bytes: 16 * 1024 * 1024};

/** By hash, those that the repository gives back byte for byte, as many at a time as one call of git should take. */
export function* readFromGit(repository: string, contents: readonly GitContent[]): Generator<Map<string, Buffer>> {
	for (let next = 0; next < contents.length; ) {
		const asked: GitContent[] = [];
		for (let bytes = 0; next < contents.length && asked.length < AT_ONCE.contents && bytes < AT_ONCE.bytes; ) {
			const content = contents[next++] as GitContent;
			asked.push(content);
			bytes += content.size;
		}
		const blobs = gitBlobs(
			repository,
			asked.map(({object}) => object),
		);
		const found = new Map<string, Buffer>();
		for (const [at, {hash}] of asked.entries()) {
			const bytes = blobs[at];
			if (bytes && sha256(bytes) === hash) found.set(hash, bytes);
		}
		yield found;
	}
}

const SELECT = "SELECT json_object('hash', hash, 'object', object, 'size', size) FROM left_to_git";

export class LeftToGit {
	/** git's ids of those that were asked for in vain. Whoever reports them clears it. */
	readonly lacking = new Set<string>();

	/** `repository` gives its git folder. */
	constructor(
		private readonly sql: Sql,
		readonly repository: () => string | undefined,
	) {}

	all(): GitContent[] {
		return this.sql.objects(SELECT);
	}

	load(state: State): Buffer | undefined {
		const row = this.sql.value<string>(`${SELECT} WHERE hash = ?`, hashOf(state));
		if (row === undefined) return undefined;
		const content: GitContent = JSON.parse(row);
		const [found] = this.read([content]);
		const bytes = found?.get(content.hash);
		if (!bytes) this.lacking.add(content.object);
		return bytes;
	}

	read(contents: readonly GitContent[]): Iterable<Map<string, Buffer>> {
		const repository = this.repository();
		return repository === undefined ? [] : readFromGit(repository, contents);
	}

	add({hash, object, size}: GitContent): void {
		this.sql.run('INSERT OR REPLACE INTO left_to_git VALUES (?, ?, ?)', hash, object, size);
	}

	remove(hash: string): void {
		this.sql.run('DELETE FROM left_to_git WHERE hash = ?', hash);
	}
}
