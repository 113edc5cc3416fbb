import type {TestFailure, TestRun} from '../test-runs.js';

/** As in `2 failed, 40 passed`. Empty for a run that gave no counts. */
export function testCountWords({failed, passed, skipped, failures}: TestRun): string {
	const counts = Object.entries({failed: failed ?? failures.length, passed, skipped});
	return counts
		.filter(([, amount]) => amount)
		.map(([word, amount]) => `${amount} ${word}`)
		.join(', ');
}

export const failureWords = ({name, file}: TestFailure): string =>
	file && file !== name ? `${name}  (${file})` : name;
