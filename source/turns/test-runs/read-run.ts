/** Makes a test run of a shell line and its output. */
import {stripVTControlCharacters} from 'node:util';
import type {CommandExit} from '../../model/agent-events.js';
import {type FailedRun, standingFailures} from '../../model/test-failures.js';
import {isSameFile} from '../../model/test-reach.js';
import {NOT_STARTED, type TestFailure, type TestRun, type TestSelection} from '../../model/test-runs.js';
import {outputEnd} from '../../system/output-end.js';
import {fileFinder} from './file-finder.js';
import {judgeRun} from './judge-run.js';
import {type OutputStream, streamsOf} from './output-streams.js';
import {isRunnersOwnExit} from './own-exit.js';
import {type OutputReading, readOutput} from './read-output.js';
import {TEST_RUNNERS} from './runners/registry.js';
import type {TestRunner} from './runners/runner.js';
import {scriptSelections} from './scripts.js';
import {runnerStartedBy, selectionOf} from './selection.js';
import type {TestCommand} from './test-command.js';
import {withWholeOutput} from './whole-output.js';

const MOST_FAILURES = 50;
const MOST_PASSES = 200;

export type RunOutcome = Pick<
	TestRun,
	'result' | 'passed' | 'failed' | 'skipped' | 'failures' | 'reach' | 'output'
>;

interface RunContext {
	root: string;
	/** Where the command starts, relative to the project. */
	folder: string;
	/** The runs before it. */
	earlier: readonly TestRun[];
}

/** A script runs what it ran the last time that its commands were in sight. */
function recalled(selection: TestSelection, earlier: readonly TestRun[]): TestSelection[] {
	const {runner, script, isBare, folder} = selection;
	if (runner || !script || !isBare) return [selection];
	const isSame = (each: TestSelection) =>
		each.runner && each.isBare && each.script === script && each.folder === folder;
	const lists = earlier.map(({reach}) => reach?.selections ?? []);
	return lists.findLast(list => list.length > 0 && list.every(isSame)) ?? [selection];
}

function selectionsOf(
	command: TestCommand,
	{root, earlier}: RunContext,
	streams: OutputStream[],
	printed?: TestRunner,
): TestSelection[] {
	return command.steps.flatMap(({words, folder}) => {
		const place = {root, folder};
		const started = runnerStartedBy(words);
		if (started) return selectionOf([...command.variables, ...started.before], started.own, started.runner, place);
		const own = command.steps.length === 1 ? streams : [];
		const found = scriptSelections([...command.variables, ...words], place, own, printed);
		return found.flatMap(selection => recalled(selection, earlier));
	});
}

function readingOf(command: TestCommand, context: RunContext, streams: OutputStream[]): OutputReading {
	const {root} = context;
	const asked = selectionsOf(command, context, streams);
	const started = asked.flatMap(({runner}) => TEST_RUNNERS.find(({name}) => name === runner) ?? []);
	const folders = command.steps.map(step => step.folder);
	return readOutput(streams, [...new Set(started)], fileFinder(root, folders));
}

/** Of thousands, only those that can mend a failure are kept. */
function mendingPasses(passes: TestFailure[], earlier: readonly TestRun[]): TestFailure[] {
	const standing = standingFailures(earlier).flatMap(({failures}) => failures);
	const names = new Set(standing.map(({name}) => name));
	const isFailedFile = ({name, file}: TestFailure) =>
		name === file && standing.some(each => isSameFile(each.file, file));
	return passes.filter(pass => names.has(pass.name) || isFailedFile(pass)).slice(0, MOST_PASSES);
}

/** Undefined if it is no run. */
export function readRun(written: TestCommand, ended: CommandExit, context: RunContext): RunOutcome | undefined {
	const {folder, earlier} = context;
	// A command that has failed tests is known to run them, even if it prints nothing when they pass.
	const isFailing = ({run}: FailedRun) => run.command === written.text && run.folder === folder;
	const command = {...written, isKnown: written.isKnown || standingFailures(earlier).some(isFailing)};
	if (command.quotes && !command.isKnown) return undefined;
	const whole = withWholeOutput(ended);
	const exit = {...whole, output: stripVTControlCharacters(whole.output)};
	const isOnlyQuoted = command.quotes && command.steps.every(({filters}) => !filters);
	const streams = streamsOf(isOnlyQuoted ? '' : exit.output);
	const reading = readingOf(command, context, streams);
	const hasStarted = exit.code === null || !NOT_STARTED.includes(exit.code);
	if (reading.runners.length === 0 && !(command.isKnown && hasStarted)) return undefined;

	const selections = selectionsOf(command, context, streams, reading.runners[0]);
	const mayHideFailure = !!exit.isCut && !isRunnersOwnExit(command, context.root);
	const {result, seen} = judgeRun({command, exit, reading, selections, mayHideFailure});
	const {passed, failed, skipped, failures} = reading;
	const isListed = failures.length <= MOST_FAILURES;
	const runners = [...reading.runners.map(({name}) => name), ...selections.flatMap(({runner}) => runner ?? [])];
	return {
		result,
		passed,
		failed: isListed ? failed : Math.max(failed ?? 0, failures.length),
		skipped,
		failures: result === 'failed' ? failures.slice(0, MOST_FAILURES) : [],
		reach: {
			runners: [...new Set(runners)],
			selections,
			seen: isListed ? seen : 'part',
			passes: command.isOnOtherFiles || command.quotes ? [] : mendingPasses(reading.passes, earlier),
		},
		output: outputEnd(exit.output),
	};
}
