/** States what TypeScript's programs depend on. Paths are absolute. */
import {existsSync} from 'node:fs';
import {basename, dirname, join} from 'node:path';
import {isInstalled, isSearched} from '../../checks/files/disk.js';
import {effectAt, type FolderRule, PACKAGE_NAMES} from '../../checks/inputs/types.js';
import type {CheckerContext} from '../../checks/servers/adapter.js';
import {addNew, remembered} from '../../system/collections.js';
import {isScript} from '../javascript/scripts.js';
import {configChain} from './config-chain.js';

export interface ProgramFiles {
	/** Undefined for the program of a project that has no config. */
	config: string | undefined;
	members: readonly string[];
}

export function programInputs({inputs, project}: CheckerContext) {
	/** All that has been stated by name. */
	const stated = new Set<string>();
	const scopes = new Set<string>();
	const searches = new Map<string, FolderRule>();

	function addLookups(places: Iterable<string>): void {
		for (const place of places) {
			stated.add(place);
			if (basename(place) === 'package.json') inputs.optional([place], effectAt(project, place));
			else inputs.lookups([place], effectAt(project, place));
		}
	}

	/** The nearest package.json says which kind of module a file is. */
	function addScope(folder: string): void {
		if (!addNew(scopes, folder)) return;
		const manifest = join(folder, 'package.json');
		addLookups([manifest]);
		if (!existsSync(manifest)) addScope(dirname(folder));
	}

	function addMembers(members: readonly string[]): void {
		for (const file of members) {
			stated.add(file);
			// Both servers keep what they know of installed packages, whatever they are told.
			inputs.read([file], isInstalled(file) ? 'restart' : 'recheck');
			addScope(dirname(file));
		}
	}

	function addConfig(config: string): void {
		const {configs, searched, includesJson, named, typeRoots} = configChain(config);
		for (const file of configs) {
			stated.add(file);
			inputs.optional([file], file.endsWith('.json') ? effectAt(project, file) : 'restart');
		}
		addLookups(named);
		const holds = (path: string) => isScript(path) || (includesJson && path.endsWith('.json'));
		for (const folder of searched) {
			const rule = {effect: effectAt(project, folder), enters: isSearched, holds, namesOnly: true};
			const shared = remembered(searches, `${rule.effect} ${includesJson}`, () => rule);
			inputs.folder(folder, shared);
		}
		for (const folder of typeRoots) inputs.folder(folder, PACKAGE_NAMES);
	}

	return {has: (path: string) => stated.has(path), addLookups, addMembers, addConfig};
}
