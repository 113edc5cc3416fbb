/** Compares a framework's generated types with its sources. Paths are relative to the framework's folder. */
import {existsSync} from 'node:fs';
import {basename, dirname, join, relative} from 'node:path';
import {isInstalled, isOutside, modifiedAt, textAt} from '../../../checks/files/disk.js';
import {memoized} from '../../../system/collections.js';
import {entriesIn, namesIn} from '../../../system/folder-names.js';
import {isWithin} from '../../../system/paths.js';
import type {TypeGenerator, UsedGenerator} from './generators.js';
import {requiredBy} from './generators.js';

/** The file that is imported, and the name that is taken from it. */
const IMPORT = /(?:import\(|from )["'](\.[^"']*)["'](?:\)(?:\.|\[["'])([\w$]+))?/g;

/** Picks the folders with types among a generator's output, which also holds builds and caches. */
export const holdsTypes = (folder: string): boolean => /\/(types|integrations)(\/|$)|\/\.next\/dev$/.test(folder);
export const isTypesFile = (file: string): boolean => /\.ts$|\/(tsconfig[\w.]*|route_meta_data)\.json$/.test(file);

const stemOf = (path: string) => path.replace(/\.([cm]?[jt]sx?|vue|svelte|mdx?)$/, '');

const filesIn = (folder: string): string[] =>
	entriesIn(folder).flatMap(entry => {
		const path = join(folder, entry.name);
		return entry.isDirectory() && holdsTypes(path) ? filesIn(path) : path;
	});

export const missingFiles = (generator: UsedGenerator, root: string): string[] =>
	requiredBy(generator, path => textAt(join(root, path))).filter(path => !existsSync(join(root, path)));

/**
 * The sources that the types do not fit: those that they name and that are gone, and newer ones that they do not
 * reflect. Every run of a generator writes some file, so running it always ends this. `root` is absolute.
 */
export function unreflected(generator: TypeGenerator, root: string, sources: readonly string[]): string[] {
	const files = generator.folders.flatMap(folder => filesIn(join(root, folder))).filter(isTypesFile);
	if (files.length === 0) return [];
	const generatedAt = files.reduce((latest, file) => Math.max(latest, modifiedAt(file)), 0);
	const generated = new Map(files.map(file => [relative(root, file), textAt(file)]));

	/** The names that the types take from each source, by its path without the extension. */
	const taken = new Map<string, Set<string>>();
	for (const [file, text] of generated) {
		for (const [, name = '', member = 'default'] of text.matchAll(IMPORT)) {
			const stem = stemOf(join(dirname(file), name));
			const isOwn = !isOutside(stem) && !isInstalled(stem) && !generator.folders.some(each => isWithin(each, stem));
			if (isOwn) taken.set(stem, (taken.get(stem) ?? new Set()).add(member));
		}
	}
	const stemsIn = memoized((folder: string) => namesIn(join(root, folder)).map(stemOf));
	const folders = Array.from(generated.keys(), file => generator.folderBehind?.(file));
	const named = [...taken.keys(), ...folders].filter(stem => stem !== undefined);
	const gone = named.filter(stem => !stemsIn(dirname(stem)).includes(basename(stem)));

	const isStale = (path: string) => {
		const text = textAt(join(root, path));
		const members = taken.get(stemOf(path)) ?? taken.get(stemOf(path).replace(/\/index$/, ''));
		const hasLostOne = [...(members ?? [])].some(name => name !== 'default' && !text.includes(name));
		return hasLostOne || !generator.isReflected({path, text, isImported: !!members, generated});
	};
	const scanned = [...sources, ...(generator.otherSources ?? [])].filter(path => generator.scans.test(path));
	const newer = scanned.filter(path => modifiedAt(join(root, path)) > generatedAt);
	// A generator may also import a file that has never existed, and such a file is not among those that it scans.
	const wasScanned = (stem: string) => ['.ts', '/+page', '.vue'].some(end => generator.scans.test(stem + end));
	return [...gone.filter(wasScanned), ...newer.filter(isStale)];
}
