/** Starts a thread that works with TypeScript's compiler, and tells the compiler's failures from sidelight's bugs. */

import {UnusableAnswer} from '../../checks/lsp/faults.js';
import {remote} from '../../system/remote.js';
import {type RunningWorker, startWorker} from '../../system/worker-calls.js';

/** The compiler and its API fail with plain errors. Across threads, only the stack names an error's class. */
const MISTAKE = /^(Type|Range|Reference|Syntax)Error\b/;

/** Syntax trees fill whatever room there is for new objects, which by default is six times this. */
const LIMITS = {maxYoungGenerationSizeMb: 8};

export function startCompilerThread<Methods, Event = never>(
	name: string,
	onEvent?: (event: Event) => void,
): RunningWorker<Methods> {
	const worker = startWorker<Record<string, (...values: unknown[]) => unknown>, Event>(name, {onEvent}, LIMITS);
	const call = remote<Methods>(async (method, values) =>
		worker.call[method]?.(...values).catch((error: Error) => {
			throw MISTAKE.test(error.stack ?? '') ? error : new UnusableAnswer(error.message);
		}),
	);
	return {call, stop: worker.stop};
}
