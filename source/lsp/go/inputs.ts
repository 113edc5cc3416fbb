/** States what Go packages depend on. Paths are absolute. */
import {join, relative, resolve} from 'node:path';
import picomatch from 'picomatch';
import type {FolderRule, Inputs} from '../inputs/types.js';
import {isWithin, textAt} from '../project-files.js';
import type {GoPackage} from './packages.js';

const REQUIRED = /([^\s"]+)"?[ \t]+(v\d\S*)/g;
const REPLACED = /=>\s*(?:"([./][^"]*)"|([./]\S*))/g;

const isSource = (path: string) => /\.(go|[chs]|cc|cpp|hpp)$/.test(path);
const OWN: FolderRule = {effect: 'recheck', enters: () => false, holds: isSource};
/** gopls does not follow changes to vendored and replaced modules. */
const FOREIGN: FolderRule = {...OWN, effect: 'restart'};

/** As the module cache spells capitals. */
const escaped = (name: string) => name.replace(/[A-Z]/g, letter => `!${letter.toLowerCase()}`);

export class GoInputs {
	readonly #embedded = new Set<string>();

	constructor(
		private readonly inputs: Inputs,
		private readonly moduleCache: string,
	) {}

	/** The places of what a go.mod or go.work names, which may be missing now. What is in the cache never changes. */
	addRequired(goMod: string): void {
		const text = textAt(goMod);
		const replacements = Array.from(text.matchAll(REPLACED), ([, quoted, bare]) => quoted ?? bare ?? '');
		this.inputs.optional(
			replacements.map(folder => resolve(goMod, '..', folder, 'go.mod')),
			'restart',
		);
		for (const [, module = '', version = ''] of text.matchAll(REQUIRED)) {
			const downloaded = `cache/download/${escaped(module)}/@v/${escaped(version)}`;
			const places = [`${escaped(module)}@${escaped(version)}`, `${downloaded}.mod`, `${downloaded}.ziphash`];
			this.inputs.lookups(
				places.map(place => join(this.moduleCache, place)),
				'restart',
			);
		}
	}

	addPackages(packages: readonly GoPackage[]): void {
		const local = packages.filter(({folder}) => !folder || !isWithin(this.moduleCache, folder));
		const modules = new Map(local.flatMap(({module}) => (module?.Dir ? [[module.Path, module] as const] : [])));
		for (const {GoMod} of modules.values()) this.inputs.optional(GoMod ? [GoMod] : [], 'restart');
		for (const {folder, module, importPath, embedPatterns} of local) {
			if (folder) {
				this.inputs.folder(folder, module?.Main ? OWN : FOREIGN);
				for (const pattern of embedPatterns) this.#addEmbedded(folder, pattern);
				continue;
			}
			for (const {Path, Dir = '', Main} of modules.values()) {
				if (isWithin(Path, importPath))
					this.inputs.folder(join(Dir, relative(Path, importPath)), Main ? OWN : FOREIGN);
			}
		}
	}

	/** Only whether a pattern matches anything can make a package fail. */
	#addEmbedded(folder: string, pattern: string): void {
		const key = join(folder, pattern);
		if (this.#embedded.has(key) || pattern === '') return;
		this.#embedded.add(key);
		const globs = pattern
			.split('/')
			.map(part => picomatch(part || '.', {dot: true, noextglob: true, nobrace: true}));
		const partsOf = (path: string) => relative(folder, path).split('/');
		const isOnTheWay = (path: string) => partsOf(path).every((part, index) => globs[index]?.(part) ?? true);
		this.inputs.folder(folder, {effect: 'recheck', enters: isOnTheWay, holds: isOnTheWay, namesOnly: true});
	}
}
