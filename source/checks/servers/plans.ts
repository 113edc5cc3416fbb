/** Which adapters apply to a project, and which files concern each. */
import {basename, extname} from 'node:path';
import {customAdapters} from '../../languages/custom/custom.js';
import {BUILT_IN} from '../../languages/registry.js';
import type {CustomServer} from '../../model/config.js';
import {logBug} from '../../system/bug-log.js';
import type {ProjectFiles} from '../files/project-files.js';
import {planWithoutProcess, type ServerAdapter, type ServerPlan} from './adapter.js';

export function adaptersFor(custom: readonly CustomServer[], disabled: readonly string[]): ServerAdapter[] {
	const builtIn = BUILT_IN.filter(({name}) => !disabled.includes(name));
	return [...builtIn, ...customAdapters(custom, builtIn)];
}

/** A bug in an adapter leaves its files unchecked, and the other servers running. */
export function plansOf(adapter: ServerAdapter, files: ProjectFiles, disabled: readonly string[]): ServerPlan[] {
	const sources = files.withExtensions(Object.keys(adapter.languageIds));
	try {
		return sources.length > 0 ? adapter.plan(files, sources, disabled) : [];
	} catch (error) {
		return [planWithoutProcess('', sources, logBug(error, `looking for the projects of ${adapter.name}`))];
	}
}

export const serves = (adapter: ServerAdapter, path: string): boolean => extname(path) in adapter.languageIds;

export const marksRoot = (adapter: ServerAdapter, path: string): boolean =>
	adapter.rootMarkers.includes(basename(path)) || !!adapter.alsoPlansBy?.includes(extname(path));
