/** Which adapters apply to a project, and which files concern each. */
import {basename, extname} from 'node:path';
import type {ServerAdapter} from './adapter.js';
import {BUILT_IN} from './servers/built-in.js';
import {customAdapters} from './servers/custom.js';
import type {CustomServer} from './types.js';

export function adaptersFor(custom: readonly CustomServer[], disabled: readonly string[]): ServerAdapter[] {
	const builtIn = BUILT_IN.filter(({name}) => !disabled.includes(name));
	return [...builtIn, ...customAdapters(custom, builtIn)];
}

export const serves = (adapter: ServerAdapter, path: string): boolean => extname(path) in adapter.languageIds;

export const marksRoot = (adapter: ServerAdapter, path: string): boolean =>
	adapter.rootMarkers.includes(basename(path));
