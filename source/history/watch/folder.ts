/** One folder of the tree as it was last seen, and the decision whether to look into it. */

import {foldedName} from '../../system/spelling.js';
import type {FolderAccess} from '../store/folders.js';
import type {RepositoryRules, Rules} from './rules.js';
import type {Stamp} from './stamp.js';

/** How many entries are looked at below one ignored folder, and below all of them together. */
const MAX_IN_IGNORED_FOLDER = 5000;
const MAX_IGNORED = 20_000;

export interface SeenFile {
	stamp: Stamp;
	/** False for a file that is only watched for the servers' sake. */
	tracked: boolean;
}

/** Why a name is not tracked although the rules say that it should be. */
export type Obstacle = 'unreadable' | 'bad-name' | 'over-limit';

const isEnvironment = (names: ReadonlySet<string>): boolean => names.has('pyvenv.cfg') || names.has('conda-meta');

export class Folder {
	readonly files = new Map<string, SeenFile>();
	readonly folders = new Map<string, Folder>();
	readonly obstacles = new Map<string, Obstacle>();
	/** Undefined when the folder must be listed again. */
	stamp: Stamp | undefined;
	gitignore: string | undefined;
	/** For the top of the project, or of a repository in it. */
	repository: RepositoryRules | undefined;
	access: FolderAccess | undefined;
	rules: Rules;
	/** Only an open folder's entries are followed. An unreadable one keeps what it was last known to hold. */
	state: 'open' | 'passed-over' | 'unreadable' = 'open';
	isEmpty = false;
	/** In a virtual environment or a cache, where ignored files interest no server. */
	isInCacheOrEnvironment = false;
	readonly #allIgnored: {entries: number};
	#thisIgnored = {entries: 0};
	#counted = 0;
	/** By folded name. Made when first needed, and may still hold names that have gone. */
	#spellings: Map<string, string> | undefined;

	constructor(
		readonly path: string,
		public inherited: Rules,
		readonly parent?: Folder,
	) {
		this.rules = inherited;
		this.#allIgnored = parent ? parent.#allIgnored : {entries: 0};
	}

	/** Whether a folder that holds these names is worth following. */
	admits(names: ReadonlySet<string>): boolean {
		this.release();
		const {parent} = this;
		if (!parent) return true;
		this.isInCacheOrEnvironment =
			parent.isInCacheOrEnvironment || isEnvironment(names) || names.has('CACHEDIR.TAG');
		if (!this.inherited.ignored) return true;
		if (this.isInCacheOrEnvironment || names.has('.git')) return false;

		if (parent.inherited.ignored) this.#thisIgnored = parent.#thisIgnored;
		const entries = names.size + 1;
		if (this.#thisIgnored.entries + entries > MAX_IN_IGNORED_FOLDER) return false;
		if (this.#allIgnored.entries + entries > MAX_IGNORED) return false;
		this.#count(entries);
		return true;
	}

	/** Gives back this folder's share of what may be spent on ignored folders. */
	release(): void {
		this.#count(-this.#counted);
	}

	#count(entries: number): void {
		this.#counted += entries;
		this.#thisIgnored.entries += entries;
		this.#allIgnored.entries += entries;
	}

	/** Notes a name that was found without listing the folder. Gives whether it may be a known one, spelt anew. */
	noteSpelling(name: string): boolean {
		this.#spellings ??= new Map(
			[...this.files.keys(), ...this.folders.keys()].map(each => [foldedName(each), each]),
		);
		const known = this.#spellings.get(foldedName(name)) ?? name;
		this.#spellings.set(foldedName(name), name);
		return known !== name;
	}

	/** For when it is listed again. */
	forgetSpellings(): void {
		this.#spellings = undefined;
	}

	*withDescendants(): Generator<Folder> {
		const waiting: Folder[] = [this];
		for (let folder = waiting.pop(); folder; folder = waiting.pop()) {
			yield folder;
			for (const child of folder.folders.values()) waiting.push(child);
		}
	}
}
