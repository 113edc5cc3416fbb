/**
 * Shows the server the declarations that a build would write now, as open documents over the built files.
 * Invariant: a stale build is either replaced in full or listed as unchecked. Paths are absolute unless said otherwise.
 */
import {existsSync} from 'node:fs';
import {dirname, relative} from 'node:path';
import {isInstalled, textAt} from '../../checks/files/disk.js';
import type {FolderRule} from '../../checks/inputs/types.js';
import type {CheckerContext, FileChange, UncheckedFiles} from '../../checks/servers/adapter.js';
import {Documents} from '../../checks/toolkit/documents.js';
import {addNew, memoized} from '../../system/collections.js';
import {isWithin} from '../../system/paths.js';
import {statOf} from '../../system/stats.js';
import {SCRIPT_LANGUAGE_IDS} from '../javascript/scripts.js';
import {
	type BuiltPackage,
	builtAt,
	builtPackageOf,
	DECLARATION,
	fitsInPlaceOf,
	holdsSources,
	isBuildSource,
	packageAround,
	sourceOfDeclaration,
	sourcesNewerThan,
} from './built-package.js';
import type {ProgramFiles} from './program-inputs.js';

/**
 * Each source's declarations, and the files of the program that gave them. Undefined if any could not be written.
 * `shown` holds the texts that stand in for files on disk.
 */
export type Emit = (
	config: string,
	sources: string[],
	shown: ReadonlyMap<string, string>,
) => Promise<{texts: Map<string, string>; members: string[]} | undefined>;

interface Followed {
	built: BuiltPackage;
	/** The package's declarations that other packages use. */
	used: Set<string>;
	/** The files that its latest declarations were inferred from, such as other packages' builds. */
	members?: ReadonlySet<string>;
	/** Whether to compare the build with the sources again. */
	isDue: boolean;
	/** The sources that are newer than the build. */
	newer: string[];
	isReplaced?: boolean;
}

const withoutMapLink = (text: string) =>
	text
		.replace(/^\/\/# sourceMappingURL=.*/m, '')
		.replaceAll('\r', '')
		.trim();

export function staleBuilds(context: CheckerContext, emit: Emit) {
	/** By output folder. */
	const packages = new Map<string, Followed>();
	const packageOf = memoized(packageAround);
	const handWritten = new Set<string>();
	/** The texts that stand in for built files. */
	const shown = new Map<string, string>();
	const {inputs, project, changedAt} = context;
	const documents = new Documents(context, SCRIPT_LANGUAGE_IDS);

	/** Whether results may still change before the round ends. */
	function isDue(): boolean {
		return [...packages.values()].some(({isDue}) => isDue);
	}

	/** Call before the server hears of the changes. */
	function noteChanges(changes: readonly FileChange[]): void {
		for (const {path, kind} of changes) {
			if (kind === 'deleted') show(path, undefined);
			// A restored or deleted file has no later time of its own.
			if (isBuildSource(path)) changedAt.set(path, statOf(path)?.ctimeMs ?? Date.now());
			for (const followed of packages.values()) {
				const {built} = followed;
				if (isSourceOf(built, path)) followed.isDue = true;
				const mayChangeDeclarations = kind !== 'changed' || path.endsWith('.json') || !!followed.members?.has(path);
				followed.isDue ||=
					isWithin(built.outputFolder, path) || (followed.newer.length > 0 && mayChangeDeclarations);
			}
		}
	}

	function feedsAnyBuild(path: string): boolean {
		return [...packages.values()].some(({built, members}) => isSourceOf(built, path) || members?.has(path));
	}

	function follow({config, members}: ProgramFiles): void {
		const home = config && packageOf(dirname(config));
		for (const file of members) {
			if (!DECLARATION.test(file) || isInstalled(file) || handWritten.has(file)) continue;
			const folder = packageOf(dirname(file));
			const followed = folder && folder !== home ? followedFor(file, folder) : undefined;
			if (followed && addNew(followed.used, file)) followed.isDue = true;
		}
	}

	/** Returns the declarations that now read differently. Call again once the server has taken those in. */
	async function refresh(): Promise<string[]> {
		const changed: string[] = [];
		for (const followed of packages.values()) {
			if (!followed.isDue) continue;
			followed.isDue = false;
			const time = builtAt(followed.built);
			const seenToChange = [...changedAt]
				.filter(([path, at]) => at > time && isSourceOf(followed.built, path))
				.map(([path]) => path);
			followed.newer = [...new Set([...sourcesNewerThan(followed.built, time), ...seenToChange])];
			const texts = followed.newer.length > 0 ? await declarationsOf(followed) : undefined;
			followed.isReplaced = !!texts;
			for (const file of followed.used) {
				const isChanged = show(file, texts?.get(file));
				if (isChanged) changed.push(file);
			}
		}
		// One package's declarations may be inferred from another's.
		for (const followed of packages.values()) {
			const {newer, used} = followed;
			followed.isDue ||= newer.length > 0 && changed.some(file => !used.has(file));
		}
		return changed;
	}

	/** The sources of stale builds that nothing stands in for, relative to the project. */
	function uncheckedFiles(programs: readonly ProgramFiles[]): UncheckedFiles[] {
		const isUsed = ({used}: Followed) => programs.some(({members}) => members.some(file => used.has(file)));
		const stale = [...packages.values()].filter(({newer, isReplaced}) => newer.length > 0 && !isReplaced);
		return stale.filter(isUsed).map(({built, newer}) => ({
			reason: `the users of ${built.name} rest on a stale build of it; build ${built.name} again`,
			paths: newer.map(file => relative(project, file)),
		}));
	}

	function isSourceOf({sourceFolders, outputFolder}: BuiltPackage, path: string): boolean {
		const isBelow = sourceFolders.some(folder => isWithin(folder, path) && !isInstalled(relative(folder, path)));
		return isBelow && isBuildSource(path) && !DECLARATION.test(path) && !isWithin(outputFolder, path);
	}

	function followedFor(declaration: string, folder: string): Followed | undefined {
		const known = [...packages.values()].find(({built}) => isWithin(built.outputFolder, declaration));
		if (known) return known;
		const built = builtPackageOf(declaration, folder);
		if (!built) {
			handWritten.add(declaration);
			return undefined;
		}
		const sources: FolderRule = {
			effect: 'recheck',
			enters: below => holdsSources(built, below),
			holds: isBuildSource,
		};
		for (const each of built.sourceFolders) inputs.folder(each, sources);
		inputs.folder(built.outputFolder, {effect: 'recheck', enters: () => true, holds: () => true});
		const followed: Followed = {built, used: new Set(), isDue: true, newer: []};
		packages.set(built.outputFolder, followed);
		return followed;
	}

	/** By built file. Undefined unless every one that is used can be replaced. */
	async function declarationsOf(followed: Followed): Promise<Map<string, string> | undefined> {
		const {built, used} = followed;
		const files = [...used].filter(existsSync);
		const sources = files.map(file => sourceOfDeclaration(built, file) ?? '');
		const emitted =
			built.config && sources.every(existsSync) ? await emit(built.config, sources, shown) : undefined;
		if (!emitted) return undefined;
		followed.members = new Set(emitted.members);
		follow({config: built.config, members: emitted.members});
		const texts = new Map(files.map((file, index) => [file, emitted.texts.get(sources[index] ?? '') ?? '']));
		return [...texts].every(([file, text]) => fitsInPlaceOf(built, file, text)) ? texts : undefined;
	}

	/** Returns whether the server now reads something else there. */
	function show(file: string, wanted: string | undefined): boolean {
		const isAsBuilt = wanted === undefined || withoutMapLink(wanted) === withoutMapLink(textAt(file));
		const text = isAsBuilt ? undefined : wanted;
		if (text === shown.get(file)) return false;
		const path = relative(project, file);
		if (text === undefined) {
			shown.delete(file);
			documents.close(path);
		} else {
			shown.set(file, text);
			documents.showText(path, text);
		}
		return true;
	}

	return {isDue, noteChanges, feedsAnyBuild, follow, refresh, uncheckedFiles};
}
