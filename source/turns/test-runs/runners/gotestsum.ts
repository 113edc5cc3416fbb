import {groupBy} from '../../../system/collections.js';
import {go, withoutParents} from './go.js';
import {countOf, type TestRunner, testsIn} from './runner.js';

const SUMMARY = /^DONE (?:\d+ runs, )?\d+ tests?\b.* in [\dm.]+s$/gm;
const FAILURE = /^=== FAIL: (?<file>\S+) (?<name>\S+)? ?\(/gm;
const PASSES = [/^PASS (?<file>\S+?)\.(?<name>[A-Z]\S*) \(/gm, /^✓ {2}(?<file>\S+) \((?:cached|[\dm.]+s)\)/gm];

export const gotestsum: TestRunner = {
	...go,
	commands: ['gotestsum'],
	flags: {...go.flags, harmless: `${go.flags.harmless} -f= --format= --junitfile= --jsonfile=`},
	sign: /^DONE (?:\d+ runs, )?\d+ tests?\b|^=== FAIL: \S+ /m,
	failureLines: ['DONE 1 tests, 1 failure in 0.1s'],
	reportsInParts: false,
	read: text => ({
		summaries: (text.match(SUMMARY) ?? []).map(line => {
			const failed = countOf(line, 'failures?');
			const skipped = countOf(line, 'skipped');
			return {passed: countOf(line, 'tests?') - failed - skipped, failed, skipped};
		}),
		failures: [...groupBy(testsIn(text, FAILURE), ({file}) => file).values()].flatMap(withoutParents),
		passes: PASSES.flatMap(pattern => testsIn(text, pattern)),
		hasFailed: /^DONE .* \d+ errors? in /m.test(text),
		hasStopped: /^panic: /m.test(text),
	}),
};
