/** The answer of `check`. Invariant: `clean` needs a server that has checked something and none that could not. */

import {isError} from '../model/counts.js';
import type {CheckReport, Problem, Unchecked} from '../model/problems.js';
import type {ErrorMessage} from '../system/errors.js';
import type {Checks} from './checks.js';

interface Limits {
	/** The wait ran out, so servers that are still at work count as unchecked. */
	isLate?: boolean;
	watchFailure?: ErrorMessage;
}

const NO_SERVER = 'no file here is in a language with a built-in server; name one with --server and --extensions';

const whyNoServer = (turnedOff: readonly string[]): string =>
	turnedOff.length > 0
		? `nothing here is checked; take ${turnedOff[0]} out of disabledServers in the config`
		: NO_SERVER;

export function uncheckedNow({servers, withheld, bug}: Checks, {isLate, watchFailure}: Limits): Unchecked[] {
	const statuses = servers.statuses();
	const unchecked = [...withheld.unchecked, ...servers.unchecked()];
	const add = (language: string, files: number, reason: string) =>
		unchecked.push({language, files, reason, incomplete: true});
	if (watchFailure) add('all', 0, watchFailure.cause);
	if (bug) add('all', 0, `${bug.cause} ${bug.nextStep}`);
	if (isLate) {
		const working = statuses.filter(({state}) => ['starting', 'checking', 'restarting'].includes(state));
		for (const {language, files, name} of working) add(language, files, `${name} did not finish in time`);
		if (working.length === 0) add('all', 0, 'the check did not finish in time');
	} else if (!statuses.some(({state, files}) => files > 0 && state !== 'missing' && state !== 'failed')) {
		if (unchecked.length === 0) add('all', 0, whyNoServer(servers.turnedOff()));
		return unchecked.map(each => ({...each, incomplete: true}));
	}
	return unchecked;
}

export function checkReport(checks: Checks, {all, ...limits}: Limits & {all: boolean}): CheckReport {
	const isCurrent = (problem: Problem) => !limits.isLate || checks.isCurrent(problem);
	const standing = checks.problemFiles.flatMap(file => file.problems.filter(isCurrent));
	const listed = standing.filter(problem => all || problem.isNew);
	const unchecked = uncheckedNow(checks, limits);
	const isComplete = !unchecked.some(each => each.incomplete);
	const failed = checks.servers.statuses().filter(({state}) => state === 'failed');
	return {
		status: listed.some(isError) ? 'problems' : isComplete ? 'clean' : 'incomplete',
		problems: listed.map(({path, diagnostic, isNew, editId}) => ({path, diagnostic, isNew, editId})),
		unchecked,
		older: standing.length - listed.length,
		lastOutputs: failed.map(({name, lastOutput = ''}) => ({name, lastOutput})).filter(({lastOutput}) => lastOutput),
	};
}
