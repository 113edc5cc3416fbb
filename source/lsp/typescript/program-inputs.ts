/** States what TypeScript's programs depend on. Paths are absolute. */
import {existsSync} from 'node:fs';
import {basename, dirname, extname, join} from 'node:path';
import type {Session} from '../adapter.js';
import type {Effect, FolderRule} from '../inputs/types.js';
import {isInstalled, isWithin} from '../project-files.js';
import {configChain} from './config-chain.js';
import {SCRIPT_LANGUAGE_IDS} from './language-ids.js';

export interface ProgramFiles {
	/** Undefined for the program of a project that has no config. */
	config: string | undefined;
	members: readonly string[];
}

export const isScript = (path: string): boolean => extname(path) in SCRIPT_LANGUAGE_IDS;
/** As the compiler's wildcards do. */
export const isSearched = (folder: string): boolean => !/^(\.|node_modules$)/.test(basename(folder));

/** For a folder of installed packages, which an install replaces as a whole. */
export const PACKAGE_NAMES: FolderRule = {
	effect: 'restart',
	enters: path => basename(path).startsWith('@'),
	holds: path => !basename(path).startsWith('.'),
	namesOnly: true,
};

export class ProgramInputs {
	/** All that has been stated by name. */
	readonly #named = new Set<string>();
	readonly #scopes = new Set<string>();
	readonly #searches = new Map<string, FolderRule>();

	constructor(private readonly session: Session) {}

	has(path: string): boolean {
		return this.#named.has(path);
	}

	addMembers(members: readonly string[]): void {
		for (const file of members) {
			this.#named.add(file);
			// Both servers keep what they know of installed packages, whatever they are told.
			this.session.inputs.read([file], isInstalled(file) ? 'restart' : 'recheck');
			this.#addScope(dirname(file));
		}
	}

	addLookups(places: Iterable<string>): void {
		for (const place of places) {
			this.#named.add(place);
			if (basename(place) === 'package.json') this.session.inputs.optional([place], this.#effectAt(place));
			else this.session.inputs.lookups([place], this.#effectAt(place));
		}
	}

	addConfig(config: string): void {
		const {inputs} = this.session;
		const {configs, searched, includesJson, named, typeRoots} = configChain(config);
		for (const file of configs) {
			this.#named.add(file);
			inputs.optional([file], file.endsWith('.json') ? this.#effectAt(file) : 'restart');
		}
		this.addLookups(named);
		for (const folder of searched) inputs.folder(folder, this.#search(this.#effectAt(folder), includesJson));
		for (const folder of typeRoots) inputs.folder(folder, PACKAGE_NAMES);
	}

	/** The nearest package.json says which kind of module a file is. */
	#addScope(folder: string): void {
		if (this.#scopes.has(folder)) return;
		this.#scopes.add(folder);
		const manifest = join(folder, 'package.json');
		this.addLookups([manifest]);
		if (!existsSync(manifest)) this.#addScope(dirname(folder));
	}

	/** The servers follow files that come and go only among the project's own. */
	#effectAt(path: string): Effect {
		return isWithin(this.session.project, path) && !isInstalled(path) ? 'recheck' : 'restart';
	}

	#search(effect: Effect, includesJson: boolean): FolderRule {
		const key = `${effect} ${includesJson}`;
		const holds = (path: string) => isScript(path) || (includesJson && path.endsWith('.json'));
		const rule = this.#searches.get(key) ?? {effect, enters: isSearched, holds, namesOnly: true};
		this.#searches.set(key, rule);
		return rule;
	}
}
