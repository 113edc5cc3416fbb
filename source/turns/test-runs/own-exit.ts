import {scriptBody} from './scripts.js';
import {runnerStartedBy} from './selection.js';
import {type TestCommand, testCommandIn} from './test-command.js';

/** Scripts can call each other in a circle. */
const MOST_NESTED_SCRIPTS = 3;

/** Whether exit 0 is the runners' own word for the whole call. A script can go on after one of them has failed. */
export function isRunnersOwnExit(command: TestCommand, root: string, depth = 0): boolean {
	if (!command.zeroMeansPass || command.mayRunOtherTests || depth > MOST_NESTED_SCRIPTS) return false;
	return command.steps.every(({words, folder}) => {
		if (runnerStartedBy(words)) return true;
		const inner = testCommandIn(scriptBody(words, folder) ?? '', folder, root);
		return inner !== undefined && isRunnersOwnExit(inner, root, depth + 1);
	});
}
