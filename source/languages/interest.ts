import type {CustomServer} from '../model/config.js';
import {languagesFor} from './languages-for.js';

/** The files that decide which servers run and what they check, even when they are ignored. */
export function serverInterest(custom: readonly CustomServer[]) {
	const {adapters} = languagesFor({servers: [...custom], disabledServers: []});
	const extensions = adapters.flatMap(each => Object.keys(each.languageIds));
	return {extensions: [...new Set(extensions)], names: [...new Set(adapters.flatMap(each => each.rootMarkers))]};
}
