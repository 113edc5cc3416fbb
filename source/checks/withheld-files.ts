/**
 * Keeps from the checkers the files of a project, or of a repository in it, that the person has not opened.
 * Invariant: such a file is unchecked with a reason, and is handed over as soon as they have.
 */

import {existsSync} from 'node:fs';
import {join} from 'node:path';
import type {FileChange} from '../history/watch/types.js';
import type {Unchecked} from '../model/problems.js';
import {trustedSince, wasThereAt} from '../project/trust.js';
import {memoized, remembered} from '../system/collections.js';
import type {ErrorMessage} from '../system/errors.js';
import {isWithin, parentOf} from '../system/paths.js';

export class WithheldFiles {
	/** By the folder that is not trusted, which is the empty string for the whole project. */
	readonly #files = new Map<string, Set<string>>();

	/** `askedAt`: the person is running a command on the project itself, which is their word for it. */
	constructor(
		private readonly root: string,
		private readonly askedAt?: number,
	) {}

	get folders(): string[] {
		return [...this.#files.keys()];
	}

	get errors(): ErrorMessage[] {
		return this.folders.map(folder => this.#errorFor(folder));
	}

	get unchecked(): Unchecked[] {
		return Array.from(this.#files, ([folder, {size}]) => {
			return {language: 'all', files: size, reason: this.#reasonFor(folder), incomplete: true};
		});
	}

	whyUnchecked(path: string): string | undefined {
		const folder = this.folders.find(each => isWithin(each, path));
		return folder === undefined ? undefined : this.#reasonFor(folder);
	}

	/** Gives the files that checkers may have. */
	admit(paths: readonly string[]): string[] {
		const untrustedIn = this.#view();
		return paths.filter(path => {
			const folder = untrustedIn(parentOf(path));
			if (folder !== undefined) remembered(this.#files, folder, () => new Set<string>()).add(path);
			return folder === undefined;
		});
	}

	/** Gives the changes that checkers may hear of. */
	admitChanges(changes: readonly FileChange[]): FileChange[] {
		const admitted = new Set(this.admit(changes.filter(({kind}) => kind !== 'deleted').map(({path}) => path)));
		return changes.filter(({path, kind}) => (kind === 'deleted' ? !this.forget(path) : admitted.has(path)));
	}

	/** Gives whether the file was withheld. */
	forget(path: string): boolean {
		for (const [folder, paths] of this.#files) {
			if (!paths.delete(path)) continue;
			if (paths.size === 0) this.#files.delete(folder);
			return true;
		}
		return false;
	}

	/** Gives the files that the person has since given their word for. */
	release(): string[] {
		const untrustedIn = this.#view();
		const trusted = [...this.#files].filter(([folder]) => untrustedIn(folder) !== folder);
		for (const [folder] of trusted) this.#files.delete(folder);
		return this.admit(trusted.flatMap(([, paths]) => [...paths]));
	}

	/** Gives the way to find the untrusted folder at or above a folder. It remembers, so it is for one job. */
	#view(): (folder: string) => string | undefined {
		const {root} = this;
		let since: number | undefined;
		const untrustedIn = memoized((folder: string): string | undefined => {
			if (folder === '') {
				since = trustedSince(root) ?? this.askedAt;
				return since === undefined ? '' : undefined;
			}
			const above = untrustedIn(parentOf(folder));
			if (above !== undefined || !existsSync(join(root, folder, '.git'))) return above;
			return wasThereAt(join(root, folder), since ?? 0) ? undefined : folder;
		});
		return untrustedIn;
	}

	#errorFor(folder: string): ErrorMessage {
		const place = join(this.root, folder);
		return {
			cause: `Edits in ${place} are recorded and not checked, since checkers would run its code and it has not been opened.`,
			nextStep: `If you trust it, run "sidelight init" there.`,
		};
	}

	#reasonFor(folder: string): string {
		return `${folder || 'this project'} has not been opened in sidelight, so no checker runs its code; if the user trusts it, they can run "sidelight init" there`;
	}
}
