/** Runs `check` or `status` without the argument parser. */
import {CHECK_TIMEOUT_SECONDS} from './commands/declare/defaults.js';
import {reportFailure, watchForFailures} from './commands/failures.js';

/** The flags are the command's own, and take no values. */
export async function runDirectly([name, ...flags]: string[]): Promise<void> {
	watchForFailures(() => name);
	const options = Object.fromEntries(flags.map(flag => [flag.slice('--'.length), true]));
	const {run} = await (name === 'check' ? import('./commands/check.js') : import('./commands/status.js'));
	try {
		process.exitCode = (await run({...options, timeout: CHECK_TIMEOUT_SECONDS})) ?? 0;
	} catch (error) {
		reportFailure(error);
	}
}
