/** A package whose users see it through declarations that a build wrote. Paths are absolute and real. */
import {existsSync} from 'node:fs';
import {basename, dirname, join, relative, resolve} from 'node:path';
import {jsonTable, stringsIn, tableAt} from '../../checks/files/config-text.js';
import {ancestorsOf, isFile, isInstalled, isSearched, modifiedAt, textAt} from '../../checks/files/disk.js';
import {entriesIn} from '../../system/folder-names.js';
import {isWithin} from '../../system/paths.js';
import {reachable} from '../../system/reachable.js';
import {realPath} from '../../system/real-path.js';
import {isScript} from '../javascript/scripts.js';
import {configChain} from './config-chain.js';
import {declarationPlaces, specifiersIn} from './lookup-finder.js';

export const DECLARATION = /\.d\.([cm]?)ts$/;
const USUAL_OUTPUT = /^(dist|build|out)$/;
/** Files and folders that no build takes declarations from. */
const NOT_BUILT = /\.(test|spec|stories|config)\.\w+$|\/(__tests__|tests?)$/;

export type BuiltPackage = NonNullable<ReturnType<typeof builtPackageOf>>;

export const packageAround = (inner: string): string | undefined =>
	ancestorsOf(inner).find(folder => 'name' in manifestOf(folder));

const manifestOf = (folder: string) => jsonTable(textAt(join(folder, 'package.json')));
const sourceFolderOf = (folder: string) => (existsSync(join(folder, 'src')) ? join(folder, 'src') : folder);

function linkedDependenciesOf(folder: string): string[] {
	const manifest = manifestOf(folder);
	const placesOf = (name: string) => ancestorsOf(folder).map(above => join(above, 'node_modules', name));
	return Object.keys({...tableAt(manifest, 'dependencies'), ...tableAt(manifest, 'peerDependencies')})
		.map(name => placesOf(name).find(existsSync))
		.filter(place => place !== undefined)
		.map(realPath)
		.filter(found => !isInstalled(found));
}

/** Undefined for declarations that were written by hand. */
export function builtPackageOf(declaration: string, folder: string) {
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
		/** The config to take declarations from. */
		config,
		chain,
		/** Where the package's sources lie, and those of the linked packages that it depends on. */
		sourceFolders: [own, ...[...reachable([folder], linkedDependenciesOf)].slice(1).map(sourceFolderOf)],
	};
}

export const holdsSources = ({outputFolder}: BuiltPackage, folder: string): boolean =>
	folder !== outputFolder && isSearched(folder) && !USUAL_OUTPUT.test(basename(folder)) && !NOT_BUILT.test(folder);

export const isBuildSource = (path: string): boolean => isScript(path) && !NOT_BUILT.test(path);

const filesBelow = (folder: string, enters: (folder: string) => boolean): string[] =>
	entriesIn(folder).flatMap(entry => {
		const path = join(folder, entry.name);
		if (!entry.isDirectory()) return [path];
		return enters(path) ? filesBelow(path, enters) : [];
	});

export const builtAt = ({outputFolder}: BuiltPackage): number =>
	filesBelow(outputFolder, isSearched).reduce((latest, file) => Math.max(latest, modifiedAt(file)), 0);

export const sourcesNewerThan = (built: BuiltPackage, time: number): string[] =>
	built.sourceFolders
		.flatMap(folder => filesBelow(folder, below => holdsSources(built, below)))
		.filter(file => isBuildSource(file) && modifiedAt(file) > time);

/** Goes by the declaration's map, or else by the config's folders. The source may no longer exist. */
export function sourceOfDeclaration(built: BuiltPackage, declaration: string): string | undefined {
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
	const isAlias = (name: string) => built.chain?.aliases.some(alias => name.startsWith(alias));
	return specifiersIn(text.replace(/^\s*(\*|\/[/*]).*/gm, '')).every(name =>
		name.startsWith('.') ? declarationPlaces(name, declaration).some(isFile) : !isAlias(name),
	);
}
