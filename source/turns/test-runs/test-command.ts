/** Finds the tests in an agent's shell line, and what the line's exit status says of them. */
import {homedir} from 'node:os';
import {relative, resolve} from 'node:path';
import {withRelativeRoot} from '../../model/test-runs.js';
import {type SimpleCommand, simpleCommands, unquoted} from '../../system/shell-line.js';
import {shellWord} from '../../system/shell-word.js';
import {builds, runsTests, setsEnvironment} from './runners.js';

/** Longer lines write files. The tests that may follow are not looked for. */
const LONGEST_LINE = 100_000;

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

type Step = SimpleCommand & {plain: string[]; folder: string};

const onlyPrints = ({plain: [program]}: Step): boolean => /^(echo|printf|true|tail|tee|cat)$/.test(program ?? '');
const setsPipefail = ({plain}: Step): boolean => plain[0] === 'set' && plain.includes('pipefail');

function stepsOf(line: string, cwd: string): Step[] {
	let moves = [{scope: '', folder: cwd}];
	return simpleCommands(line).map(command => {
		moves = moves.filter(({scope}) => command.scope.startsWith(scope));
		const folder = moves.at(-1)?.folder ?? cwd;
		const plain = command.words.map(unquoted);
		if (plain[0] === 'cd' || plain[0] === 'pushd') {
			const target = resolve(folder, (plain[1] ?? '~').replace(/^~/, homedir));
			moves = [...moves.filter(({scope}) => scope !== command.scope), {scope: command.scope, folder: target}];
		}
		return {...command, plain, folder};
	});
}

function joined(steps: readonly Step[], root: string): string {
	const parts = steps.flatMap(({words, folder}, at) => {
		const move = relative(steps[at - 1]?.folder ?? folder, folder);
		return [...(move ? [`cd ${shellWord(move)}`] : []), withRelativeRoot(words.join(' '), root, folder)];
	});
	return parts.join(' && ');
}

export function testCommandIn(line: string, cwd: string, root: string): TestCommand | undefined {
	const steps = line.length > LONGEST_LINE ? [] : stepsOf(line, cwd);
	const isTest = ({plain}: Step) => runsTests(plain);
	const [first, last] = [steps.findIndex(isTest), steps.findLastIndex(isTest)];
	if (first < 0) return undefined;
	const kept = steps
		.slice(0, last + 1)
		.filter(step => isTest(step) || builds(step.plain) || setsEnvironment(step.plain));

	const hasPipefail = steps.slice(0, first).some(setsPipefail);
	const passesFailureOn = ({next}: Step) => next === '&&' || (next === '|' && hasPipefail);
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
