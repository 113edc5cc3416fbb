/** What one `cargo check` found, compiled and read, from its messages and the compiler's dependency lists. Paths are absolute. */
import {rmSync} from 'node:fs';
import {basename, dirname, join, resolve} from 'node:path';
import {linkStatOf, modifiedAt, textAt} from '../../checks/files/disk.js';
import {parseFields} from '../../system/fields.js';
import {namesIn} from '../../system/folder-names.js';
import {isWithin} from '../../system/paths.js';
import {statOf} from '../../system/stats.js';
import type {CompilerMessage} from './compiler-messages.js';

const HASH = /-([0-9a-f]{16})(?:\.\w+|\/[^/]+)$/;
const UNREADABLE = /couldn't read `?(.+?)`?: /;
const RERUN = /^cargo::?rerun-if-(changed|env-changed)=(.*)/gm;

interface Message {
	reason?: string;
	package_id?: string;
	manifest_path?: string;
	target?: {kind: string[]};
	filenames?: string[];
	out_dir?: string;
	message?: CompilerMessage;
}

interface Unit {
	hash: string;
	/** The file that lists its dependencies, which is written at each compilation. */
	list: string;
	read: string[];
}

export type CargoRun = ReturnType<typeof readCargoRun>;

/** There is one more `debug` folder for each target platform. */
function dependencyLists(buildFolder: string): string[] {
	const profiles = ['', ...namesIn(buildFolder)].map(platform => join(buildFolder, platform, 'debug'));
	const folders = profiles.flatMap(profile => [
		join(profile, 'deps'),
		join(profile, 'examples'),
		...namesIn(join(profile, 'build')).map(name => join(profile, 'build', name)),
	]);
	return folders
		.flatMap(folder => namesIn(folder).map(name => join(folder, name)))
		.filter(file => file.endsWith('.d'));
}

/** The paths whose change makes cargo run a build script again. */
function watchedBy(script: Message, messages: Message[]): string[] {
	const folder = dirname(script.manifest_path ?? '');
	const executed = messages.find(
		each => each.reason === 'build-script-executed' && each.package_id === script.package_id,
	);
	const directives = [...(executed?.out_dir ? textAt(join(executed.out_dir, '../output')) : '').matchAll(RERUN)];
	if (directives.length === 0) return [folder];
	return directives.filter(([, kind]) => kind === 'changed').map(([, , path = '']) => resolve(folder, path.trim()));
}

/** The files that a dependency list names, apart from generated ones. */
function filesNamedIn(list: string, root: string, buildFolder: string): string[] {
	const named = Array.from(textAt(list).matchAll(/^([^#\n].*):$/gm), ([, path = '']) =>
		path.replaceAll('\\ ', ' '),
	);
	return named.map(path => resolve(root, path)).filter(path => !isWithin(buildFolder, path));
}

export function readCargoRun(output: string, root: string, buildFolder: string, startedAt: number) {
	// A procedural macro can print lines of its own.
	const lines = output.split('\n').filter(line => line.startsWith('{"reason"'));
	const messages = lines.map((line): Message => parseFields(line) ?? {});
	const artifacts = messages.filter(({reason}) => reason === 'compiler-artifact');
	const isLocal = ({package_id = ''}: Message) => package_id.includes('path+file:');
	const hashesOf = (some: Message[]) =>
		new Set(some.flatMap(({filenames = []}) => filenames.map(name => HASH.exec(name)?.[1])));
	const local = hashesOf(artifacts.filter(isLocal));
	const finished = hashesOf(artifacts);
	const units: Unit[] = [];
	for (const list of dependencyLists(buildFolder)) {
		const hash = HASH.exec(list)?.[1];
		// A failed compilation has no message that names its list.
		const isWanted = finished.has(hash) ? local.has(hash) : modifiedAt(list) >= startedAt;
		if (hash && isWanted) units.push({hash, list, read: filesNamedIn(list, root, buildFolder)});
	}
	const scripts = artifacts.filter(each => isLocal(each) && each.target?.kind.includes('custom-build'));
	const found = messages.map(({message}) => message).filter(message => message !== undefined);
	const unreadable = found.map(({message}) => UNREADABLE.exec(message)?.[1]).filter(path => path !== undefined);
	return {
		isCompiled: output.endsWith('\nexit 0\n'),
		found,
		/** Compilations of local crates, finished or failed. */
		units,
		/** Files that the compiler asked for in vain. */
		missing: unreadable.map(path => resolve(root, path)),
		/** Files and folders that build scripts name, or the whole package where one names none. */
		watchedByScripts: scripts.flatMap(script => watchedBy(script, messages)),
	};
}

/**
 * Cargo goes by modification times, so it takes a file that was moved back into place for unchanged. This makes it
 * compile such units again, and returns whether there were any.
 */
export function forgetOutdatedUnits({units}: CargoRun): boolean {
	const outdated = units.filter(({list, read}) => {
		const compiledAt = modifiedAt(list);
		return read.some(path => {
			const link = linkStatOf(path);
			const file = statOf(path);
			if (!link || !file) return false;
			const looksUnchanged = file.mtimeMs <= compiledAt;
			return looksUnchanged && Math.max(link.ctimeMs, file.ctimeMs) > compiledAt;
		});
	});
	for (const {hash, list} of outdated) {
		const profile = basename(dirname(dirname(list))) === 'build' ? join(list, '../../..') : join(list, '../..');
		const fingerprints = join(profile, '.fingerprint');
		for (const name of namesIn(fingerprints).filter(each => each.endsWith(hash))) {
			rmSync(join(fingerprints, name), {recursive: true, force: true});
		}
	}
	return outdated.length > 0;
}
