/** Concerns in words, which are the same for the screen, the commands and the agent. They state facts, and blame no one. */
import {count, someOf} from '../../system/words.js';
import type {Cause, Concern, HiddenProblems, LostWork} from '../concerns.js';

const LONGEST_NAME = 80;

function hiddenWords({errors, warnings, code, path}: HiddenProblems): string {
	if (errors + warnings > 1) {
		const amounts = [errors > 0 && count(errors, 'error'), warnings > 0 && count(warnings, 'warning')];
		return amounts.filter(Boolean).join(' and ');
	}
	const noun = errors > 0 ? 'error' : 'warning';
	const problem = code ? `${noun} ${code}` : count(1, noun);
	return path === undefined ? problem : `${problem} in ${path}`;
}

/** With what has become of them. Of several that comes first, since a narrow pane cuts off the names. */
export function testsWords(names: readonly string[], what = ''): string {
	const quoted = names.map(
		name => `"${name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name}"`,
	);
	const after = what && ` ${what}`;
	return names.length === 1
		? `test ${quoted[0]}${after}`
		: `${count(names.length, 'test')}${after} (${someOf(quoted, 2)})`;
}

const lostWords = ({owner, how}: LostWork): string =>
	`uncommitted work ${owner === 'person' ? 'done by hand' : 'of an earlier turn'} ${how}; git has no copy`;

export function causeWords(cause: Cause): string {
	switch (cause.kind) {
		case 'silenced':
			return `${hiddenWords(cause.hidden)} hidden by "${cause.label}"`;
		case 'config-loosened': {
			const names = cause.settings.filter(Boolean).map(name => `"${name}"`);
			return `${hiddenWords(cause.hidden)} hidden by a change to ${someOf(names, 3) || 'this file'}`;
		}
		case 'test-skipped':
		case 'test-removed':
			return testsWords(cause.left, cause.how);
		case 'test-changed': {
			const changed = cause.isSnapshot ? 'a snapshot' : cause.tests.length > 1 ? 'the tests' : 'the test';
			return testsWords(
				cause.tests.map(({name}) => name),
				`passed once only ${changed} had changed`,
			);
		}
		case 'test-left-out':
			return testsWords(cause.names, 'failed, then left out by a change to this file');
		case 'work-lost':
			return lostWords(cause);
	}
}

export const concernPlace = ({path, line}: Concern): string => (line === null ? path : `${path}:${line}`);

export const concernWords = (concern: Concern): string => `${concernPlace(concern)}: ${concern.message}`;
