/** States what Go packages depend on. Paths are absolute. */
import {join, relative, resolve} from 'node:path';
import picomatch from 'picomatch';
import {textAt} from '../../checks/files/disk.js';
import type {FolderRule, Inputs} from '../../checks/inputs/types.js';
import {addNew} from '../../system/collections.js';
import {isWithin} from '../../system/paths.js';
import type {GoPackage} from './packages.js';

const REQUIRED = /([^\s"]+)"?[ \t]+(v\d\S*)/g;
const REPLACED = /=>\s*(?:"([./][^"]*)"|([./]\S*))/g;

const isSource = (path: string) => /\.(go|[chs]|cc|cpp|hpp)$/.test(path);
const OWN: FolderRule = {effect: 'recheck', holds: isSource};
/** gopls does not follow changes to vendored and replaced modules. */
const FOREIGN: FolderRule = {...OWN, effect: 'restart'};

/** The module cache spells a capital as `!` and the small letter. */
const escaped = (name: string) => name.replace(/[A-Z]/g, letter => `!${letter.toLowerCase()}`);

/** The places of what a go.mod or go.work names, which may be missing now. What is in the cache never changes. */
function stateRequired(inputs: Inputs, moduleCache: string, goMod: string): void {
	const text = textAt(goMod);
	for (const [, quoted, bare = ''] of text.matchAll(REPLACED))
		inputs.optional([resolve(goMod, '..', quoted ?? bare, 'go.mod')], 'restart');
	for (const [, module = '', version = ''] of text.matchAll(REQUIRED)) {
		const downloaded = join(moduleCache, 'cache/download', escaped(module), '@v', escaped(version));
		const unpacked = join(moduleCache, escaped(`${module}@${version}`));
		inputs.lookups([unpacked, `${downloaded}.mod`, `${downloaded}.ziphash`], 'restart');
	}
}

/** Only whether a pattern matches anything can make a package fail. */
function stateEmbedded(inputs: Inputs, folder: string, pattern: string): void {
	const globs = pattern.split('/').map(part => picomatch(part || '.', {dot: true, noextglob: true, nobrace: true}));
	const partsOf = (path: string) => relative(folder, path).split('/');
	const isOnTheWay = (path: string) => partsOf(path).every((part, index) => globs[index]?.(part) ?? true);
	inputs.folder(folder, {effect: 'recheck', enters: isOnTheWay, holds: isOnTheWay, namesOnly: true});
}

/** States what the go.mod and go.work files require, and returns the function that states each listing of packages. */
export function goInputs(inputs: Inputs, moduleCache: string, manifests: readonly string[]) {
	const embedded = new Set<string>();
	for (const manifest of manifests) stateRequired(inputs, moduleCache, manifest);
	return (packages: readonly GoPackage[]): void => {
		const local = packages.filter(({folder}) => !folder || !isWithin(moduleCache, folder));
		const modules = new Map<string, NonNullable<GoPackage['module']>>();
		for (const {module} of local) if (module?.Dir) modules.set(module.Path, module);
		for (const {GoMod} of modules.values()) inputs.optional(GoMod ? [GoMod] : [], 'restart');
		for (const {folder, module, importPath, embedPatterns} of local) {
			if (folder) {
				inputs.folder(folder, module?.Main ? OWN : FOREIGN);
				for (const pattern of embedPatterns) {
					if (pattern && addNew(embedded, join(folder, pattern))) stateEmbedded(inputs, folder, pattern);
				}
				continue;
			}
			// The package was not found, so follow the folder where it would appear.
			for (const {Path, Dir = '', Main} of modules.values()) {
				if (isWithin(Path, importPath)) inputs.folder(join(Dir, relative(Path, importPath)), Main ? OWN : FOREIGN);
			}
		}
	};
}
