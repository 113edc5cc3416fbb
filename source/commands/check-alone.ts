/** A check with no instance running: it starts the servers and opens the store itself. */
import {checkOnce} from '../engine/check-once.js';
import {unknownDisabled} from '../languages/disabled-names.js';
import type {Concern} from '../model/concerns.js';
import type {CheckReport} from '../model/problems.js';
import {UserError} from '../system/errors.js';
import {inform} from './output.js';
import {type RunOptions, runConfig} from './run-config.js';
import {unanswered} from './unanswered.js';
import {hasHistory, withHistory} from './with-history.js';

interface FromHistory {
	concerns?: readonly Concern[];
	edited?: string[];
	/** Why the store could not be read. */
	failure?: string;
}

async function fromHistory(root: string): Promise<FromHistory> {
	if (!hasHistory(root)) return {};
	try {
		return await withHistory(root, async history => {
			const concerns = await history.concerns();
			const edited = await history.unfinishedFiles();
			return {concerns, edited, failure: edited ? undefined : 'The history could not be read.'};
		});
	} catch (error) {
		if (!(error instanceof UserError)) throw error;
		return {failure: error.details.cause};
	}
}

export async function checkAlone(
	root: string,
	options: RunOptions & {timeout: number; full?: boolean},
): Promise<CheckReport> {
	const config = await runConfig(options);
	for (const {cause, nextStep} of unknownDisabled(config.disabledServers)) inform(`${cause} ${nextStep}`);
	const {concerns, edited = [], failure} = await fromHistory(root);
	const report = await checkOnce(root, config, options.timeout * 1000, {edited, isFull: options.full});
	if (failure === undefined) return {...report, concerns};
	const unknown = unanswered(`concerns and unchecked edits are unknown. ${failure}`);
	const status = report.status === 'problems' ? report.status : unknown.status;
	return {...report, status, unchecked: [...report.unchecked, ...unknown.unchecked]};
}
