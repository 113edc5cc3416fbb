/**
 * What kept the checkers from seeing all old problems at a baseline's moment, such as packages that were not installed.
 * Invariant: what shows when such a thing arrives can be old only if no edit since then may have gone into it.
 */
import {isLockFile} from '../../history/review/generated.js';
import type {Lack} from '../../model/baselines.js';
import type {Edit} from '../../model/edits.js';
import {pathsOf} from '../../model/edits.js';
import type {ServerAdapter} from '../servers/adapter.js';
import {isProse} from '../servers/code-kinds.js';
import {marksRoot, serves} from '../servers/plans.js';

export class Lacks {
	readonly byServer: Map<string, readonly Lack[]>;
	/** Any edit may go into a build or into generated types. Only one that is not to a source goes into an install. */
	#edited: 'nothing' | 'sources' | 'more' = 'nothing';

	constructor(byServer: Iterable<[string, readonly Lack[]]> = []) {
		this.byServer = new Map(byServer);
	}

	noteEdits(edits: readonly Edit[], adapters: readonly ServerAdapter[]): void {
		const isSource = (path: string) =>
			adapters.some(each => serves(each, path)) && !adapters.some(each => marksRoot(each, path));
		for (const edit of edits) {
			if (this.#edited === 'more') return;
			// An install writes one where there was none.
			if (edit.kind === 'create' && isLockFile(edit.path)) continue;
			const paths = pathsOf(edit).filter(path => !isProse(path));
			if (paths.length > 0) this.#edited = paths.every(isSource) ? 'sources' : 'more';
		}
	}

	note(server: string, lacks: readonly Lack[]): void {
		const plain = lacks.map(({reason, isInstall}) => ({reason, isInstall}));
		if (plain.length > 0) this.byServer.set(server, plain);
		else this.byServer.delete(server);
	}

	/** Gives those that the server no longer has, and forgets them. */
	takeMet(server: string, now: readonly Lack[]): Lack[] {
		const lacks = this.byServer.get(server) ?? [];
		const remaining = lacks.filter(lack => now.some(({reason}) => reason === lack.reason));
		this.note(server, remaining);
		return lacks.filter(lack => !remaining.includes(lack));
	}

	/** Whether these, now that they have arrived, are what the tree at that moment would have got. */
	areAsThen(met: readonly Lack[]): boolean {
		if (met.length === 0 || this.#edited === 'more') return false;
		return this.#edited === 'nothing' || met.every(({isInstall}) => isInstall);
	}
}
