import type {ServerInterest} from '../watch/types.js';
import {adaptersFor} from './plans.js';
import type {CustomServer} from './types.js';

/** The files that servers must hear of even when they are ignored. */
export function serverInterest(custom: readonly CustomServer[]): ServerInterest {
	const adapters = adaptersFor(custom, []);
	const extensions = adapters.flatMap(each => [...Object.keys(each.languageIds), ...(each.otherExtensions ?? [])]);
	return {extensions: [...new Set(extensions)], names: [...new Set(adapters.flatMap(each => each.configNames))]};
}
