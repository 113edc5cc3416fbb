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

export const configures = (adapter: ServerAdapter, path: string): boolean =>
	adapter.configNames.includes(basename(path));

export const marksInstall = (adapter: ServerAdapter, path: string): boolean =>
	adapter.installMarkers?.test(path) ?? false;

export const concerns = (adapter: ServerAdapter, path: string): boolean =>
	serves(adapter, path) ||
	configures(adapter, path) ||
	marksInstall(adapter, path) ||
	(adapter.otherExtensions?.includes(extname(path)) ?? false);
