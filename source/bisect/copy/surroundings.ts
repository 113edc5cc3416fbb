/** Finds what a project uses outside its own tree, since the copy has to hold that too. */
import {homedir} from 'node:os';
import {dirname, join, resolve} from 'node:path';
import {groupBy, memoized} from '../../system/collections.js';
import {entriesIn, namesIn} from '../../system/folder-names.js';
import {foldersAbove, isWithin, nameOf} from '../../system/paths.js';
import {realPath} from '../../system/real-path.js';
import {statOf} from '../../system/stats.js';

const SYSTEM = /^(\/private)?\/(dev(?!\/shm)|proc|sys|etc|nix|System|(usr\/)?(s?bin|lib\w*|include|share))(\/|$)/;
/** A path that climbs to one of these is a test of path traversal, and names no neighbour. */
const TOP_FOLDER = /^\/(usr|var|tmp|opt|run|mnt|home|root|private|Users|Library|Volumes)$/;
const STICKY = 0o1000;
/** As in ../../name, or in join('..', 'name'). */
const CLIMB = /(?:\.\.(?:\/|['"], ?['"]))+/g;
const LONGEST_PATH = 300;

export const belongsToSystem = (path: string): boolean => SYSTEM.test(path);

/** Such as the interpreter of a virtual environment, which finds its library from where it really is. */
export function isInstalledProgram(path: string): boolean {
	const stats = /\/bin\/[^/]+$/.test(path) && !path.includes('/node_modules/') ? statOf(path) : undefined;
	return !!stats?.isFile() && (stats.mode & 0o111) !== 0;
}

/** Where a package that is at this path looks for others. */
export const packageFoldersAbove = (path: string): string[] =>
	['/', ...foldersAbove(path)].map(folder => join(folder, 'node_modules'));

/** Settings that tools look for in each folder above. Those in the home folder they find by themselves. */
export function filesAbove(tree: string): string[] {
	const home = realPath(homedir());
	const isShared = (folder: string) => ((statOf(folder)?.mode ?? 0) & STICKY) !== 0;
	const folders = [...foldersAbove(tree)].filter(folder => folder !== home && !isShared(folder));
	const filesIn = (folder: string) =>
		entriesIn(folder)
			.map(({name}) => join(folder, name))
			.filter(path => {
				const stats = statOf(path);
				return stats?.isFile() && stats.size < 2 ** 20;
			});
	return folders.flatMap(filesIn);
}

/** Links through which the tree has other names, as /tmp gives one to all that is in /private/tmp on macOS. */
export function linksToward(tree: string): {link: string; alias: string}[] {
	const near = [...foldersAbove(tree), ...foldersAbove(process.env.PWD ?? ''), homedir(), '/'];
	const links = [...new Set(near.map(realPath))].flatMap(folder =>
		entriesIn(folder)
			.filter(entry => entry.isSymbolicLink())
			.map(({name}) => ({link: join(folder, name), real: realPath(join(folder, name))})),
	);
	return links
		.filter(({real}) => real !== '/' && (isWithin(real, tree) || isWithin(tree, real)))
		.map(({link, real}) => ({link, alias: link + tree.slice(real.length)}));
}

const firstWordOf = (text: string): string => /^\.?[\w@-]*/.exec(text)?.[0] ?? '';

/**
 * Gives a way to find the tree's neighbours that a text names: by a relative path, from its own folder or from `cwd`, or
 * by an absolute one into `mainTree`, from which a linked worktree often has its settings.
 */
export function neighbourFinder(
	tree: string,
	cwd: string,
	mainTree?: string,
): (text: string, folder: string) => string[] {
	const home = realPath(homedir());
	const namesByWord = memoized((folder: string) => groupBy(namesIn(folder), firstWordOf));

	/** A name may hold spaces, so the folder's own names tell where the path ends. */
	function follow(folder: string, rest: string): string | undefined {
		const names = namesByWord(folder).get(firstWordOf(rest)) ?? [];
		// An import may leave the extension out.
		if (isWithin(tree, folder)) return names.length > 0 ? folder : undefined;
		const [name] = names.filter(each => rest.startsWith(each)).sort((a, b) => b.length - a.length);
		if (name === undefined) return undefined;
		const path = join(folder, name);
		return isWithin(path, dirname(tree)) ? follow(path, rest.slice(name.length + 1)) : path;
	}

	function isNeighbour(path: string): boolean {
		const isHiddenInHome = dirname(path) === home && nameOf(path).startsWith('.');
		const isElsewhere = SYSTEM.test(path) || TOP_FOLDER.test(path) || isHiddenInHome;
		return !isWithin(tree, path) && !isElsewhere;
	}

	return (text, folder) => {
		const found = Array.from(text.matchAll(CLIMB), ({0: climb, index}) => {
			const up = climb.replace(/[^.]+/g, '/');
			const rest = text.slice(index + climb.length, index + LONGEST_PATH);
			return follow(resolve(folder, up), rest) ?? follow(resolve(cwd, up), rest) ?? tree;
		});
		const inMainTree = mainTree
			? text
					.split(`${mainTree}/`)
					.slice(1)
					.map(rest => follow(mainTree, rest) ?? tree)
			: [];
		return [...found, ...inMainTree].filter(isNeighbour);
	};
}
