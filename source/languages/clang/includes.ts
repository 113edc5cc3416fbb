/** Follows `#include` lines from file to file, and states each place that they can lead to as an input. */
import {basename, dirname, resolve} from 'node:path';
import {isFile, textAt} from '../../checks/files/disk.js';
import type {FolderRule, Inputs} from '../../checks/inputs/types.js';
import {NameGraph} from '../../checks/toolkit/name-graph.js';
import {addNew} from '../../system/collections.js';
import {isWithin} from '../../system/paths.js';

const INCLUDE =
	/^\s*#\s*(?:include|import|embed)\w*\s*(?:["<]([^">\n]+)|\S)|__has_include\w*\s*\(\s*["<]([^">\n]+)/gm;
const FLAG =
	/\s-(I|iquote|isystem|idirafter|internal-(?:externc-)?isystem|include|imacros) (?:"((?:[^"\\]|\\.)*)"|(\S+))/g;
const IS_SYSTEM = /^internal-/;

/** Undefined stands for an include that a macro names, which could be any file. */
const includesIn = (file: string): (string | undefined)[] =>
	structuredClone(Array.from(textAt(file).matchAll(INCLUDE), ([, name, asked]) => name ?? asked));

/** Paths are absolute. The search paths of all commands are taken together, which can only add inputs. */
export class Includes {
	readonly #names = new Map<string, (string | undefined)[]>();
	readonly #searched = new Set<string>();
	readonly #system = new Set<string>();
	readonly #forced = new Set<string>();
	readonly #wanted = new Set<string>();
	/** The places that have been tried, and the names that have been tried in every search path. */
	readonly #tried = new Set<string>();
	readonly #arrivals: FolderRule = {
		effect: 'recheck',
		holds: path => this.#wanted.has(basename(path)),
		namesOnly: true,
	};
	/** Files are known by their base names here, which can only add includers. */
	readonly graph = new NameGraph({
		nameOf: path => basename(path),
		importsOf: file => {
			const names = this.#names.get(file) ?? [];
			const isSystem = [...this.#system].some(folder => isWithin(folder, file));
			const imports = names.filter(name => name !== undefined).map(name => basename(name));
			return {imports, isOpaque: !isSystem && names.includes(undefined)};
		},
	});
	#mustWalkAll = false;
	readonly #inputs: Inputs;

	constructor(inputs: Inputs) {
		this.#inputs = inputs;
	}

	/** Takes a command of the compiler's front end, as clangd logs it. */
	addCommand(command: string, cwd: string): void {
		for (const [, flag = '', quoted, bare] of command.matchAll(FLAG)) {
			const path = resolve(cwd, quoted?.replace(/\\(.)/g, '$1') ?? bare ?? '');
			const set = flag === 'include' || flag === 'imacros' ? this.#forced : this.#searched;
			if (addNew(set, path)) this.#mustWalkAll = true;
			if (IS_SYSTEM.test(flag)) this.#system.add(path);
		}
	}

	/** Reads the files, anew if they are known. `cameOrWent`: an include may now lead elsewhere. */
	read(files: readonly string[], cameOrWent: boolean): void {
		for (const file of files) this.#names.set(file, includesIn(file));
		this.graph.addOrRenew(files);
		this.#mustWalkAll ||= cameOrWent;
	}

	/** Whether a flag forces the file into every source. That is assumed of a header that nothing includes. */
	isEverywhere(file: string): boolean {
		const isForced = [...this.#forced].some(forced => this.graph.canAffect(file, forced));
		const isHeader = !/\.c\w*$/.test(file);
		return isForced || (isHeader && !this.graph.isImported(file));
	}

	walkFrom(files: readonly string[]): void {
		if (this.#mustWalkAll) this.#tried.clear();
		const waiting = new Set(this.#mustWalkAll ? [...this.#names.keys(), ...this.#forced] : files);
		this.#mustWalkAll = false;
		this.#inputs.optional(waiting, 'recheck');
		for (const file of waiting) {
			if (!this.#names.has(file)) this.read([file], false);
			for (const name of this.#names.get(file) ?? []) {
				if (!name) continue;
				const folders = this.#tried.has(name) ? [dirname(file)] : [dirname(file), ...this.#searched];
				for (const place of folders.map(folder => resolve(folder, name))) if (this.#try(place)) waiting.add(place);
				this.#tried.add(name);
			}
		}
	}

	/** Makes the place an input. True if it is tried for the first time and holds a file. */
	#try(place: string): boolean {
		if (!addNew(this.#tried, place)) return false;
		this.#wanted.add(basename(place));
		this.#inputs.folder(dirname(place), this.#arrivals);
		if (!isFile(place)) return false;
		this.#inputs.optional([place], 'recheck');
		return true;
	}
}
