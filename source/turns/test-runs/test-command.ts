import {relative} from 'node:path';
import {withRelativeRoot} from '../../model/test-runs.js';
import type {PlacedCommand} from '../../system/shell-line.js';
import {placedCommands} from '../../system/shell-line.js';
import {shellWord} from '../../system/shell-word.js';
import {builds, runsTests, setsEnvironment} from './runners.js';

export interface TestCommand {
	/** The tests with the builds and variables before them, and without pipes, redirections and all else. */
	text: string;
	/** Where `text` starts. Absolute. */
	folder: string;
	zeroMeansPass: boolean;
	otherMeansFailure: boolean;
	/** Whether nothing after the tests can have changed a file. */
	isLast: boolean;
}

const onlyPrints = ({plain: [program]}: PlacedCommand): boolean =>
	/^(echo|printf|true|tail|tee|cat)$/.test(program ?? '');
const setsPipefail = ({plain}: PlacedCommand): boolean => plain[0] === 'set' && plain.includes('pipefail');

function joined(steps: readonly PlacedCommand[], root: string): string {
	const parts = steps.flatMap(({words, folder}, at) => {
		const move = relative(steps[at - 1]?.folder ?? folder, folder);
		return [...(move ? [`cd ${shellWord(move)}`] : []), withRelativeRoot(words.join(' '), root, folder)];
	});
	return parts.join(' && ');
}

export function testCommandIn(line: string, cwd: string, root: string): TestCommand | undefined {
	const steps = placedCommands(line, cwd);
	const isTest = ({plain}: PlacedCommand) => runsTests(plain);
	const first = steps.findIndex(isTest);
	const last = steps.findLastIndex(isTest);
	if (first < 0) return undefined;
	const kept = steps
		.slice(0, last + 1)
		.filter(step => isTest(step) || builds(step.plain) || setsEnvironment(step.plain));

	const hasPipefail = steps.slice(0, first).some(setsPipefail);
	const passesFailureOn = ({next}: PlacedCommand) => next === '&&' || (next === '|' && hasPipefail);
	const isUnbroken = steps.slice(first, -1).every(passesFailureOn) && steps.at(-1)?.next === ';';
	const rest = steps.slice(last + 1);
	return {
		text: joined(kept, root),
		folder: kept[0]?.folder ?? cwd,
		zeroMeansPass: isUnbroken && steps[first - 1]?.next !== '||',
		otherMeansFailure: steps.slice(last, -1).every(passesFailureOn) && rest.every(onlyPrints),
		isLast: rest.every((step, at) => onlyPrints(step) || steps[last + at]?.next === '|'),
	};
}
