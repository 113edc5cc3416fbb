/**
 * Fills a workspace with a project's working tree, and with what that uses round it.
 * Invariant: every link in the copy leads into the copy, or to a file of the system's or an installed program.
 */
import {dirname, isAbsolute, join, resolve} from 'node:path';
import {copyEntry, entryAt, type TreeEntry, walkTree} from '../../project/tree-copy.js';
import {addNew} from '../../system/collections.js';
import {inBatches} from '../../system/in-batches.js';
import {foldersAbove, isWithin, nameOf} from '../../system/paths.js';
import {realPath} from '../../system/real-path.js';
import type {CopyPlan} from '../disk/batch-jobs.js';
import type {Workspace} from '../workspace.js';
import {detachGitFolder, gitFoldersOf, redirectGitFile} from './git.js';
import {
	belongsToSystem,
	filesAbove,
	isInstalledProgram,
	neighbourFinder,
	packageFoldersAbove,
} from './surroundings.js';
import type {Survey, SurveyedEntry} from './survey.js';

interface Context extends Omit<CopyPlan, 'top' | 'plainTop'> {
	/** The command's words and variables. */
	commandText: string;
	/** Links outside the tree that give it other names. */
	aliasLinks: readonly string[];
	workspace: Workspace;
	survey: Survey;
	signal: AbortSignal;
}

interface Filled {
	/** By live path, a folder before what it holds. The root folder is the empty path. */
	copied: Map<string, TreeEntry>;
	/** What the project reaches as its own: the tree, what its links lead to, and packages above it. */
	reached: SurveyedEntry[];
	/** The copy's own entries for git, which differ from the live ones. */
	adapted: TreeEntry[];
}

/** Where a link leads, and what its copy is to hold. A relative one stays as it is if it can, as git may track it. */
export function followLink(
	path: string,
	target: string,
	tree: string,
	top: string,
): {place?: string; text: string} {
	const named = resolve(dirname(path), target);
	const place = isWithin(tree, named) ? named : realPath(named);
	if (!isWithin(tree, place)) {
		if (belongsToSystem(named)) return {text: named};
		if (belongsToSystem(place) || isInstalledProgram(place)) return {text: place};
	}
	const leadsThere = !isAbsolute(target) && resolve(top + dirname(path), target) === top + place;
	return {place, text: leadsThere ? target : top + place};
}

/** A package needs the others that were installed with it. */
const withItsPackages = (path: string): string => /^.*?\/node_modules(?=\/)/.exec(path)?.[0] ?? path;

export async function fillWorkspace(context: Context): Promise<Filled> {
	const {tree, mainTree, cwd, liveFolders, workspace, survey, signal} = context;
	const {top, plainTop, threads} = workspace;
	const plan: CopyPlan = {tree, mainTree, cwd, liveFolders, top, plainTop};
	const filled: Filled = {copied: new Map(), reached: [], adapted: []};
	const neighboursIn = neighbourFinder(tree, cwd, mainTree);
	/** All that is to be copied. The two grow as files are read. */
	const reachedPlaces = new Set([tree, ...packageFoldersAbove(tree)]);
	const otherPlaces = new Set([
		...context.aliasLinks,
		...filesAbove(tree),
		...neighboursIn(context.commandText, cwd),
	]);
	const treesWithGitFiles: string[] = [];

	function redirectLink(entry: TreeEntry, places: Set<string>): TreeEntry {
		const {place, text} = followLink(entry.path, entry.target ?? '', tree, top);
		// A folder that holds the tree is there already, with as much as the project uses of it.
		if (place !== undefined && !isWithin(tree, place) && !isWithin(place, tree)) {
			for (const path of [withItsPackages(place), ...packageFoldersAbove(withItsPackages(place))]) places.add(path);
		}
		return {...entry, target: text};
	}

	/** Makes a folder or a link at once. A file is only noted. */
	function addEntry(entry: SurveyedEntry, places: Set<string>): Promise<void> | undefined {
		const {path, kind} = entry;
		if (nameOf(path) === '.git' && kind === 'file') {
			treesWithGitFiles.push(dirname(path));
			for (const folder of gitFoldersOf(dirname(path))) otherPlaces.add(folder);
		}
		const source = kind === 'link' ? redirectLink(entry, places) : entry;
		filled.copied.set(path, source);
		return kind === 'file' ? undefined : copyEntry(source, top + path);
	}

	async function makeFoldersAbove(place: string): Promise<void> {
		for (const path of ['', ...[...foldersAbove(place)].reverse()]) {
			const folder = filled.copied.has(path) ? undefined : entryAt(join('/', path));
			if (folder?.kind !== 'folder') continue;
			filled.copied.set(path, folder);
			await copyEntry(folder, top + path);
		}
	}

	const surveyed = new Set<string>();
	async function copyPlace(place: string, places: Set<string>): Promise<void> {
		if (!addNew(surveyed, place) || survey.isTooLarge(place)) return;
		await makeFoldersAbove(place);
		const entries = await survey.entriesAt(place);
		for (const {path, kind} of entries) if (kind === 'folder') surveyed.add(path);
		if (places === reachedPlaces) filled.reached = filled.reached.concat(entries);
		const wanted = entries.filter(({path}) => !filled.copied.has(path) && !survey.isTooLarge(path));
		await inBatches(wanted, entry => addEntry(entry, places), signal);
		const files = wanted.filter(({kind}) => kind === 'file');
		const neighbours = await threads.share(files, (jobs, batch) => jobs.copy(batch, plan), signal);
		for (const neighbour of neighbours) otherPlaces.add(neighbour);
	}

	for (const places of [reachedPlaces, otherPlaces]) for (const place of places) await copyPlace(place, places);
	for (const folder of treesWithGitFiles) redirectGitFile(folder, top);
	const gitFolders = [...survey.gitFolders].filter(folder => filled.copied.has(folder));
	for (const folder of gitFolders) await detachGitFolder(folder, workspace, signal);
	const gitPaths = [...gitFolders, ...treesWithGitFiles.map(folder => join(folder, '.git'))];
	const outsideTree = (entry: TreeEntry) => (entry.path === top + tree ? undefined : entry);
	filled.adapted = gitPaths.flatMap(path => [...walkTree(top + path, outsideTree)]);
	return filled;
}
