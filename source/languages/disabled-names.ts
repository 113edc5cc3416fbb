import {closest} from '../system/closest.js';
import type {ErrorMessage} from '../system/errors.js';
import {OTHER_CHECKER_NAMES} from './other-checkers.js';
import {BUILT_IN} from './registry.js';
import {LANGUAGES_WITHOUT_ADAPTER} from './without-adapter.js';

/** A warning for each name in `disabledServers` that turns nothing off. */
export function unknownDisabled(disabled: readonly string[]): ErrorMessage[] {
	const servers = BUILT_IN.map(({name}) => name);
	const known = [...servers, ...OTHER_CHECKER_NAMES, ...Object.values(LANGUAGES_WITHOUT_ADAPTER)];
	return disabled
		.filter(name => !known.includes(name))
		.map(name => {
			const guess = closest(name, servers);
			return {
				cause: `"${name}" in disabledServers turns nothing off: no built-in server has that name.`,
				isNotice: true,
				nextStep: guess ? `Did you mean "${guess}"?` : `The names are ${servers.join(', ')}.`,
			};
		});
}
