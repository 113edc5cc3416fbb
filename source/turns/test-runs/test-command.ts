/** Finds the part of a shell line that runs tests, and what the rest does to its output and its exit code. */
import {relative} from 'node:path';
import {withRelativeRoot} from '../../model/test-runs.js';
import {realPath} from '../../system/real-path.js';
import type {PlacedCommand} from '../../system/shell-line.js';
import {pathNamedBy, placedCommands, unquoted} from '../../system/shell-line.js';
import {shellWord} from '../../system/shell-word.js';
import {
	builds,
	innerLine,
	isChore,
	isTestProgram,
	mayRunTests,
	onlyBuildsTests,
	quotesText,
	runsTests,
	setsEnvironment,
	testLikeness,
} from './command-kinds.js';

export interface TestStep {
	words: string[];
	/** Absolute. */
	folder: string;
	/** The commands that its output went through. Undefined if it went to a file that the line does not show. */
	filters: string[][] | undefined;
}

export interface TestCommand {
	/** The tests with the builds and variables before them, and without pipes, redirections and all else. */
	text: string;
	/** Where `text` starts. Absolute. */
	folder: string;
	steps: TestStep[];
	/** As `NAME=value`, from commands of their own. */
	variables: string[];
	/** Whether its words say that it runs tests. If not, only its output can. */
	isKnown: boolean;
	/** Whether it builds tests and runs none. */
	onlyBuilds: boolean;
	zeroMeansPass: boolean;
	otherMeansFailure: boolean;
	/** Whether a command before the tests, such as a linter, may have failed in their place. */
	mayNotStart: boolean;
	/** Whether a command other than `steps` may have run tests too. */
	mayRunOtherTests: boolean;
	/** Whether the line also prints text from elsewhere, which may hold an old report. */
	quotes: boolean;
	/** Whether the files were put aside for the tests, and brought back after them. */
	isOnOtherFiles: boolean;
	/** Whether nothing after the tests can have changed a file. */
	isLast: boolean;
}

const KEYWORD = /^(?:do|then|else|if|\{)$/;
const GROUP_END = /^(?:done|fi|\})$/;
const CAPTURE = /^\w+="?\$\((.+)\)"?$/s;

const onlyPrints = ({plain: [program]}: PlacedCommand): boolean =>
	/^(echo|printf|true|tail|tee|cat)$/.test(program ?? '');
const setsPipefail = ({plain}: PlacedCommand): boolean => plain[0] === 'set' && plain.includes('pipefail');
const bringsFilesBack = ({plain}: PlacedCommand): boolean =>
	/^git (?:stash (?:pop|apply)|(?:checkout|switch) -$)/.test(plain.join(' '));

/** The commands that a step holds as text: those of `sh -c`, or tests whose output it puts in a variable. */
function stepsWithin({words, plain, folder, next, outputs}: PlacedCommand): PlacedCommand[] {
	const captured = placedCommands((words.length === 1 && CAPTURE.exec(words[0] ?? '')?.[1]) || '', folder);
	if (captured.some(step => runsTests(step.plain))) return captured;
	const inner = placedCommands((plain.length === 3 && innerLine(plain)) || '', folder);
	const last = inner.pop();
	// A pipe or a redirection behind it would apply to all of them.
	const isShared = inner.some(step => mayRunTests(step.plain)) && (next === '|' || outputs.length > 0);
	return last && !isShared ? [...inner, {...last, next, outputs: [...last.outputs, ...outputs]}] : [];
}

function stepsOf(line: string, cwd: string): PlacedCommand[] {
	return placedCommands(line, cwd).flatMap(written => {
		const start = KEYWORD.test(written.words[0] ?? '') ? 1 : 0;
		const step = {...written, words: written.words.slice(start), plain: written.plain.slice(start)};
		const within = stepsWithin(step);
		return within.length > 0 ? within : step;
	});
}

/** Where the known tests are, or else the command that is likeliest to have run some. */
function testsAmong(steps: readonly PlacedCommand[]): PlacedCommand[] {
	if (steps.some(({plain}) => runsTests(plain)))
		return steps.filter(({plain}) => runsTests(plain) || isTestProgram(plain));
	const isFedText = (at: number) => steps[at - 1]?.next === '|' && !isChore(steps[at - 1]?.plain ?? []);
	const candidates = steps.filter(({plain}, at) => mayRunTests(plain) && !isFedText(at));
	return candidates.toSorted((a, b) => testLikeness(a.plain) - testLikeness(b.plain)).slice(-1);
}

/** The steps that show its output: those behind its pipe, and those that read a file which it has written. */
function showing(steps: readonly PlacedCommand[], test: PlacedCommand): PlacedCommand[] | undefined {
	const logs = new Set<string>();
	const shown: PlacedCommand[] = [];
	let isFed = false;
	let isPrinted = false;
	const following = steps.slice(steps.indexOf(test));
	for (const [at, step] of following.entries()) {
		const pathOf = (word: string) => pathNamedBy(word, step.folder);
		const readsLog = quotesText(step.plain) && step.plain.some(word => logs.has(pathOf(word)));
		const leavesSubshell =
			step.scope.startsWith(test.scope) && !(following[at + 1]?.scope ?? '').startsWith(test.scope);
		const endsGroup = leavesSubshell || GROUP_END.test(step.plain[0] ?? '');
		const hasOutput: boolean = step === test || isFed || readsLog || endsGroup;
		if (isFed || readsLog) shown.push(step);
		const written = [...step.outputs.map(unquoted), ...(step.plain[0] === 'tee' ? step.plain.slice(1) : [])];
		if (hasOutput) for (const file of written) logs.add(pathOf(file));
		isFed = hasOutput && step.next === '|';
		isPrinted ||= hasOutput && !isFed && step.outputs.every(file => file === '/dev/null');
	}
	return isPrinted ? shown : undefined;
}

/** Those in the line of `sh -c`. */
const innerFilters = (words: readonly string[]): string[][] =>
	placedCommands(innerLine(words) ?? '', '/')
		.map(({plain}) => plain)
		.filter(quotesText);

function joined(steps: readonly PlacedCommand[], root: string): string {
	const parts = steps.flatMap(({words, folder}, at) => {
		const move = relative(steps[at - 1]?.folder ?? folder, folder);
		return [...(move ? [`cd ${shellWord(move)}`] : []), withRelativeRoot(words.join(' '), root, folder)];
	});
	return parts.join(' && ');
}

/** Undefined for a line in which nothing can have run tests. */
export function testCommandIn(line: string, cwd: string, root: string): TestCommand | undefined {
	const steps = stepsOf(line, cwd);
	const tests = testsAmong(steps);
	const first = steps.findIndex(step => tests.includes(step));
	const last = steps.findLastIndex(step => tests.includes(step));
	if (first < 0) return undefined;
	const prepares = ({plain}: PlacedCommand) => builds(plain) || (plain.length > 0 && setsEnvironment(plain));
	const kept = steps.slice(0, last + 1).filter(step => tests.includes(step) || prepares(step));
	const shown = tests.map(test => showing(steps, test));
	const isForeign = (step: PlacedCommand, at: number) =>
		quotesText(step.plain) &&
		step.outputs.length === 0 &&
		steps[at - 1]?.next !== '|' &&
		!shown.some(own => own?.includes(step));

	const before = steps.slice(0, first);
	const hasPipefail = before.some(setsPipefail);
	const passesFailureOn = ({next}: PlacedCommand) => next === '&&' || (next === '|' && hasPipefail);
	const isUnbroken = steps.slice(first, -1).every(passesFailureOn) && steps.at(-1)?.next === ';';
	const rest = steps.slice(last + 1);
	return {
		text: joined(kept, root),
		folder: kept[0]?.folder ?? cwd,
		steps: tests.map(({plain, folder}, at) => {
			const filters = shown[at]?.map(step => step.plain);
			return {words: plain, folder: realPath(folder), filters: filters && [...innerFilters(plain), ...filters]};
		}),
		variables: kept.flatMap(({plain}) => (setsEnvironment(plain) ? plain.filter(word => word.includes('=')) : [])),
		isKnown: tests.some(({plain}) => runsTests(plain)),
		onlyBuilds: tests.every(({plain}) => onlyBuildsTests(plain)),
		zeroMeansPass: isUnbroken && steps[first - 1]?.next !== '||',
		otherMeansFailure: steps.slice(last, -1).every(passesFailureOn) && rest.every(onlyPrints),
		mayNotStart: before.some(step => step.next === '&&' && mayRunTests(step.plain) && !builds(step.plain)),
		mayRunOtherTests: steps.some(
			step => !tests.includes(step) && mayRunTests(step.plain) && testLikeness(step.plain) > 0,
		),
		quotes: steps.some(isForeign),
		isOnOtherFiles: rest.some(bringsFilesBack),
		isLast: rest.every((step, at) => onlyPrints(step) || steps[last + at]?.next === '|'),
	};
}
