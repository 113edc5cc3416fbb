/** A package whose users see it through declarations that a build wrote. Paths are absolute and real. */
import {existsSync, readdirSync} from 'node:fs';
import {basename, dirname, join, relative, resolve} from 'node:path';
import {realPath} from '../../base/real-path.js';
import {jsonTable, stringsIn, tableAt} from '../config-text.js';
import {statsAt} from '../inputs/path-state.js';
import {ancestorsOf, isInstalled, isWithin, textAt} from '../project-files.js';
import {type ConfigChain, configChain} from './config-chain.js';
import {specifiersIn} from './lookup-finder.js';
import {isScript, isSearched} from './program-inputs.js';

export const DECLARATION = /\.d\.([cm]?)ts$/;
const USUAL_OUTPUT = /^(dist|build|out)$/;
/** No build takes declarations from these. */
const NOT_BUILT = /\.(test|spec|stories|config)\.\w+$|\/(__tests__|tests?)$/;

export interface BuiltPackage {
	name: string;
	folder: string;
	outputFolder: string;
	/** The config to take declarations from. */
	config: string | undefined;
	chain: ConfigChain | undefined;
	/** Where its sources lie, and those of the linked packages that it depends on. */
	sourceFolders: string[];
}

export const packageFolderOf = (file: string): string | undefined =>
	ancestorsOf(dirname(file)).find(folder => 'name' in manifestOf(folder));

const manifestOf = (folder: string) => jsonTable(textAt(join(folder, 'package.json')));
const sourceFolderOf = (folder: string) => (existsSync(join(folder, 'src')) ? join(folder, 'src') : folder);

function withLinkedDependencies(start: string): string[] {
	const folders = new Set([start]);
	for (const folder of folders) {
		const manifest = manifestOf(folder);
		const names = Object.keys({...tableAt(manifest, 'dependencies'), ...tableAt(manifest, 'peerDependencies')});
		for (const name of names) {
			const places = ancestorsOf(folder).map(above => join(above, 'node_modules', name));
			const found = places.find(place => existsSync(place));
			if (found && !isInstalled(realPath(found))) folders.add(realPath(found));
		}
	}
	return [...folders];
}

/** Undefined for declarations that were written by hand. */
export function builtPackageOf(declaration: string, folder: string): BuiltPackage | undefined {
	const configs = ['tsconfig.build.json', 'tsconfig.lib.json', 'tsconfig.json']
		.map(name => join(folder, name))
		.filter(config => existsSync(config))
		.map(config => ({config, chain: configChain(config)}));
	const building = configs.find(({chain}) => chain.outputFolder && isWithin(chain.outputFolder, declaration));
	const [top = '', ...rest] = relative(folder, declaration).split('/');
	const looksBuilt = rest.length > 0 && (USUAL_OUTPUT.test(top) || existsSync(`${declaration}.map`));
	const outputFolder = building?.chain.outputFolder ?? (looksBuilt ? join(folder, top) : undefined);
	if (!outputFolder || outputFolder === folder) return undefined;
	const {config, chain} = building ?? configs[0] ?? {};
	const own = chain?.rootDir && isWithin(folder, chain.rootDir) ? chain.rootDir : sourceFolderOf(folder);
	return {
		name: stringsIn(manifestOf(folder).name)[0] ?? basename(folder),
		folder,
		outputFolder,
		config,
		chain,
		sourceFolders: [own, ...withLinkedDependencies(folder).slice(1).map(sourceFolderOf)],
	};
}

export const holdsSources = ({outputFolder}: BuiltPackage, folder: string): boolean =>
	folder !== outputFolder && isSearched(folder) && !USUAL_OUTPUT.test(basename(folder)) && !NOT_BUILT.test(folder);

export const isSource = (path: string): boolean => isScript(path) && !NOT_BUILT.test(path);

function filesBelow(folder: string, enters: (folder: string) => boolean): string[] {
	if (!statsAt(folder, true)?.isDirectory()) return [];
	return readdirSync(folder, {withFileTypes: true}).flatMap(entry => {
		const path = join(folder, entry.name);
		if (!entry.isDirectory()) return [path];
		return enters(path) ? filesBelow(path, enters) : [];
	});
}

const modifiedAt = (path: string) => statsAt(path, true)?.mtimeMs ?? 0;

export const builtAt = ({outputFolder}: BuiltPackage): number =>
	filesBelow(outputFolder, isSearched).reduce((latest, file) => Math.max(latest, modifiedAt(file)), 0);

export const sourcesNewerThan = (built: BuiltPackage, time: number): string[] =>
	built.sourceFolders
		.flatMap(folder => filesBelow(folder, below => holdsSources(built, below)))
		.filter(file => isSource(file) && modifiedAt(file) > time);

/** By the declaration's map, or else by the config's folders. It may no longer exist. */
export function sourceOf(built: BuiltPackage, declaration: string): string | undefined {
	const map = jsonTable(textAt(`${declaration}.map`));
	const [mapped, ...others] = stringsIn(map.sources);
	if (mapped)
		return others.length > 0 ? undefined : resolve(dirname(declaration), ...stringsIn(map.sourceRoot), mapped);
	if (built.chain?.outputFolder !== built.outputFolder) return undefined;
	const below = relative(built.outputFolder, declaration);
	const roots = built.chain.rootDir ? [built.chain.rootDir] : [sourceFolderOf(built.folder), built.folder];
	return roots
		.flatMap(root => ['.$1ts', '.tsx'].map(extension => join(root, below.replace(DECLARATION, extension))))
		.find(source => existsSync(source));
}

/** Whether the text can take the built file's place: a bundler or a rewrite of aliases gives other imports. */
export function fitsInPlaceOf(built: BuiltPackage, declaration: string, text: string): boolean {
	return specifiersIn(text.replace(/^\s*(\*|\/[/*]).*/gm, '')).every(name => {
		if (!name.startsWith('.')) return !built.chain?.aliases.some(alias => name.startsWith(alias));
		const path = resolve(dirname(declaration), name);
		const places = [path.replace(/\.([cm]?)[jt]sx?$/, '.d.$1ts'), `${path}.d.ts`, join(path, 'index.d.ts')];
		return places.some(place => statsAt(place, true)?.isFile());
	});
}
