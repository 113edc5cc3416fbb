/**
 * Shows the server the declarations that a build would write now, as open documents over the built files.
 * Invariant: a stale build is either replaced in full or named in a gap. Paths are absolute unless said otherwise.
 */
import {existsSync} from 'node:fs';
import {dirname, relative} from 'node:path';
import type {FileChange} from '../../watch/types.js';
import type {Gap, Session} from '../adapter.js';
import {Documents} from '../checking/documents.js';
import {statsAt} from '../inputs/path-state.js';
import {isInstalled, isWithin, textAt} from '../project-files.js';
import {
	type BuiltPackage,
	builtAt,
	builtPackageOf,
	DECLARATION,
	fitsInPlaceOf,
	holdsSources,
	isSource,
	packageFolderOf,
	sourceOf,
	sourcesNewerThan,
} from './built-package.js';
import {SCRIPT_LANGUAGE_IDS} from './language-ids.js';
import type {ProgramFiles} from './program-inputs.js';

/** Each source's declarations, and the files of the program that gave them. Undefined if any could not be written. */
export type Emit = (
	config: string,
	sources: string[],
) => Promise<{texts: Map<string, string>; members: string[]} | undefined>;

interface Followed {
	built: BuiltPackage;
	/** Its declarations that other packages use. */
	used: Set<string>;
	/** When each source was last seen to change. A restored or deleted file has no later time of its own. */
	changedAt: Map<string, number>;
	isDue: boolean;
	/** The sources that have moved on from the build. */
	newer: string[];
	isReplaced: boolean;
}

const withoutMapLink = (text: string) =>
	text
		.replace(/^\/\/# sourceMappingURL=.*/m, '')
		.replaceAll('\r', '')
		.trim();

export class StaleBuilds {
	/** By output folder. */
	readonly #packages = new Map<string, Followed>();
	readonly #packageFolders = new Map<string, string | undefined>();
	readonly #handWritten = new Set<string>();
	readonly #shown = new Map<string, string>();
	readonly #documents: Documents;

	constructor(
		private readonly session: Session,
		private readonly emit: Emit,
		private readonly onMembers: (members: readonly string[]) => void,
	) {
		this.#documents = new Documents(session, SCRIPT_LANGUAGE_IDS);
	}

	/** The texts that stand in for built files. */
	get shown(): ReadonlyMap<string, string> {
		return this.#shown;
	}

	/** Whether results may still change before the round ends. */
	get isDue(): boolean {
		return [...this.#packages.values()].some(({isDue}) => isDue);
	}

	/** Call before the server hears of the changes. */
	noteChanges(changes: readonly FileChange[]): void {
		for (const {path, kind} of changes) {
			if (kind === 'deleted') this.#show(path, undefined);
			for (const followed of this.#packages.values()) {
				const {built} = followed;
				if (this.#isSourceOf(built, path)) {
					followed.changedAt.set(path, statsAt(path, true)?.ctimeMs ?? Date.now());
					followed.isDue = true;
				}
				followed.isDue ||=
					isWithin(built.outputFolder, path) || (followed.newer.length > 0 && path.endsWith('.json'));
			}
		}
	}

	feedsAnyBuild(path: string): boolean {
		return [...this.#packages.values()].some(({built}) => this.#isSourceOf(built, path));
	}

	follow({config, members}: ProgramFiles): void {
		const home = config && this.#packageFolderOf(config);
		for (const file of members) {
			if (!DECLARATION.test(file) || isInstalled(file) || this.#handWritten.has(file)) continue;
			const folder = this.#packageFolderOf(file);
			const followed = folder && folder !== home ? this.#followedFor(file, folder) : undefined;
			if (!followed || followed.used.has(file)) continue;
			followed.used.add(file);
			followed.isDue = true;
		}
	}

	/** Returns the declarations that now read differently. Call again once the server has taken those in. */
	async refresh(): Promise<string[]> {
		const changed: string[] = [];
		for (const followed of this.#packages.values()) {
			if (!followed.isDue) continue;
			followed.isDue = false;
			const time = builtAt(followed.built);
			const seenToChange = [...followed.changedAt].filter(([, at]) => at > time).map(([path]) => path);
			followed.newer = [...new Set([...sourcesNewerThan(followed.built, time), ...seenToChange])];
			const texts = followed.newer.length > 0 ? await this.#declarationsOf(followed) : undefined;
			followed.isReplaced = !!texts;
			for (const file of followed.used) if (this.#show(file, texts?.get(file))) changed.push(file);
		}
		// One package's declarations may be inferred from another's.
		for (const followed of this.#packages.values()) {
			const {newer, used} = followed;
			followed.isDue ||= newer.length > 0 && changed.some(file => !used.has(file));
		}
		return changed;
	}

	/** Their paths are relative to the project. */
	gaps(programs: readonly ProgramFiles[]): Gap[] {
		return [...this.#packages.values()].flatMap(({built, used, newer, isReplaced}) => {
			const isUsed = programs.some(({members}) => members.some(file => used.has(file)));
			if (isReplaced || newer.length === 0 || !isUsed) return [];
			const reason = `the users of ${built.name} rest on a stale build of it; build ${built.name} again`;
			return [{reason, paths: newer.map(file => relative(this.session.project, file))}];
		});
	}

	#isSourceOf({sourceFolders, outputFolder}: BuiltPackage, path: string): boolean {
		const isBelow = sourceFolders.some(folder => isWithin(folder, path) && !isInstalled(relative(folder, path)));
		return isBelow && isSource(path) && !DECLARATION.test(path) && !isWithin(outputFolder, path);
	}

	#packageFolderOf(file: string): string | undefined {
		if (!this.#packageFolders.has(dirname(file))) this.#packageFolders.set(dirname(file), packageFolderOf(file));
		return this.#packageFolders.get(dirname(file));
	}

	#followedFor(declaration: string, folder: string): Followed | undefined {
		const known = [...this.#packages.values()].find(({built}) => isWithin(built.outputFolder, declaration));
		if (known) return known;
		const built = builtPackageOf(declaration, folder);
		if (!built) {
			this.#handWritten.add(declaration);
			return undefined;
		}
		const {inputs} = this.session;
		const sources = {
			effect: 'recheck',
			enters: (below: string) => holdsSources(built, below),
			holds: isSource,
		} as const;
		for (const each of built.sourceFolders) inputs.folder(each, sources);
		inputs.folder(built.outputFolder, {effect: 'recheck', enters: () => true, holds: () => true});
		const followed = {
			built,
			used: new Set<string>(),
			changedAt: new Map(),
			isDue: true,
			newer: [],
			isReplaced: false,
		};
		this.#packages.set(built.outputFolder, followed);
		return followed;
	}

	/** By built file. Undefined unless every one that is used can be replaced. */
	async #declarationsOf({built, used}: Followed): Promise<Map<string, string> | undefined> {
		const pairs = [...used].filter(file => existsSync(file)).map(file => ({file, source: sourceOf(built, file)}));
		if (!built.config || pairs.some(({source}) => !source)) return undefined;
		const sources = pairs.flatMap(({source}) => (source && existsSync(source) ? [source] : []));
		const emitted = sources.length === pairs.length ? await this.emit(built.config, sources) : undefined;
		if (!emitted) return undefined;
		this.onMembers(emitted.members);
		this.follow({config: built.config, members: emitted.members});
		const texts = new Map(pairs.map(({file, source = ''}) => [file, emitted.texts.get(source) ?? '']));
		return [...texts].every(([file, text]) => fitsInPlaceOf(built, file, text)) ? texts : undefined;
	}

	/** Returns whether the server now reads something else there. */
	#show(file: string, wanted: string | undefined): boolean {
		const isAsBuilt = wanted === undefined || withoutMapLink(wanted) === withoutMapLink(textAt(file));
		const text = isAsBuilt ? undefined : wanted;
		if (text === this.#shown.get(file)) return false;
		const path = relative(this.session.project, file);
		if (text === undefined) {
			this.#shown.delete(file);
			this.#documents.close(path);
		} else {
			this.#shown.set(file, text);
			this.#documents.showText(path, text);
		}
		return true;
	}
}
