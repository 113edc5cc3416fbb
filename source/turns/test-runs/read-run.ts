/** Makes a test run of a shell line and its output. */
import {join} from 'node:path';
import {stripVTControlCharacters} from 'node:util';
import type {CommandExit} from '../../model/agent-events.js';
import {standingFailures} from '../../model/test-failures.js';
import {isSameFile} from '../../model/test-reach.js';
import {NOT_STARTED, type TestFailure, type TestRun, type TestSelection} from '../../model/test-runs.js';
import {outputEnd} from '../../system/output-end.js';
import {fileFinder} from './file-finder.js';
import {judgeRun} from './judge-run.js';
import {type OutputStream, streamsOf} from './output-streams.js';
import {type OutputReading, readOutput} from './read-output.js';
import {TEST_RUNNERS} from './runners/registry.js';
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

function selectionsOf(
	command: TestCommand,
	root: string,
	streams: OutputStream[],
	reading?: OutputReading,
): TestSelection[] {
	return command.steps.flatMap(({words, folder}) => {
		const place = {root, folder};
		const started = runnerStartedBy(words);
		if (started) return selectionOf([...command.variables, ...started.before], started.own, started.runner, place);
		const own = command.steps.length === 1 ? streams : [];
		return scriptSelections([...command.variables, ...words], place, own, reading?.runners[0]);
	});
}

/** A script runs what it ran the last time, when its commands were in sight. */
function recalled(selections: TestSelection[], earlier: readonly TestRun[]): TestSelection[] {
	return selections.flatMap(selection => {
		const {runner, script, isBare, folder} = selection;
		if (runner || !script || !isBare) return selection;
		const isSame = (each: TestSelection) =>
			each.runner && each.isBare && each.script === script && each.folder === folder;
		const known = earlier.findLast(({reach}) => reach?.selections.every(isSame))?.reach?.selections;
		return known ?? selection;
	});
}

/** Of thousands, only those that can mend a failure are kept. */
function mendingPasses(passes: TestFailure[], earlier: readonly TestRun[]): TestFailure[] {
	const standing = standingFailures(earlier).flatMap(({failures}) => failures);
	const names = new Set(standing.map(({name}) => name));
	const isFailedFile = ({name, file}: TestFailure) =>
		name === file && standing.some(each => isSameFile(each.file, file));
	return passes.filter(pass => names.has(pass.name) || isFailedFile(pass)).slice(0, MOST_PASSES);
}

/** Undefined if it is no run. `earlier` are the runs before it. */
export function readRun(
	command: TestCommand,
	ended: CommandExit,
	root: string,
	earlier: readonly TestRun[],
): RunOutcome | undefined {
	if (command.quotes && !command.isKnown) return undefined;
	const whole = withWholeOutput(ended);
	const exit = {...whole, output: stripVTControlCharacters(whole.output)};
	const isOnlyQuoted = command.quotes && command.steps.every(({filters}) => !filters);
	const streams = streamsOf(isOnlyQuoted ? '' : exit.output);

	const asked = selectionsOf(command, root, streams);
	const started = TEST_RUNNERS.filter(({name}) => asked.some(({runner}) => runner === name));
	const packages = asked.flatMap(({paths}) => (paths.length === 1 ? [join(root, paths[0] ?? '')] : []));
	const reading = readOutput(
		streams,
		started,
		fileFinder(root, [...command.steps.map(step => step.folder), ...packages]),
	);
	const hasStarted = exit.code === null || !NOT_STARTED.includes(exit.code);
	if (reading.runners.length === 0 && !(command.isKnown && hasStarted)) return undefined;

	const selections = recalled(selectionsOf(command, root, streams, reading), earlier);
	const {result, seen} = judgeRun({command, exit, reading, selections});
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
