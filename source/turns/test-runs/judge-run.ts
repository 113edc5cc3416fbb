/** Judges a run by its output first and its exit code second. */
import type {CommandExit} from '../../model/agent-events.js';
import type {TestReach, TestRun, TestSelection} from '../../model/test-runs.js';
import {leastVisible, type Visible, visibleThrough} from './output-filters.js';
import type {OutputReading} from './read-output.js';
import type {TestCommand} from './test-command.js';

/** Of `timeout`, and of the signals that interrupt or end a program. */
const STOPPED = [124, 130, 137, 143];
/** What the tools that run scripts print, where a pipe hides their exit code. */
const TEST_SCRIPT_FAILED =
	/^\[test[\w:-]*\] ERROR task failed|^make(?:\[\d+\])?: \*{3} \[(?:\S+ )?test\S*\] Error|Test failed\. +See above|Lifecycle script `test[\w:-]*` failed/m;
const SCRIPT_FAILED =
	/ERROR task failed|^make(?:\[\d+\])?: \*{3} |ELIFECYCLE|ERR_PNPM_|ERROR +run failed|^npm (?:error|ERR!) /m;
/** A mistake in the command, from the shell, npm, make, mise and several runners. No test has failed. */
const MISTAKEN =
	/\bcd:.*no such file|Missing script:|No rule to make target|mise ERROR no tasks? |No test files found|No tests found|^Could not find '|(?:unknown|unrecognized|unexpected) (?:option|argument)|flag provided but not defined/im;
/** Further on, the same words are more likely a failing test's. */
const MISTAKE_WITHIN = 500;

export interface RunFacts {
	command: TestCommand;
	/** Its output has no colours. */
	exit: CommandExit;
	reading: OutputReading;
	selections: TestSelection[];
	/** Whether a failure may lie in a part of the output that was cut out, though the exit code is 0. */
	mayHideFailure: boolean;
}

function visibleOf({command, exit, reading}: RunFacts): Visible {
	if (exit.isCut) return 'part';
	const lines = exit.output.trim().split('\n').length;
	const failureLines = reading.runners.map(runner => runner.failureLines);
	const visible = leastVisible(
		command.steps.map(({filters}) => (filters ? visibleThrough(filters, lines, failureLines) : 'part')),
	);
	const isSummaryCut = reading.runners.some(({summaryStart}) => summaryStart?.test(exit.output) === false);
	return visible === 'end' && isSummaryCut ? 'part' : visible;
}

function isOnePackage({selections: [selection, ...others]}: RunFacts): boolean {
	const [path, ...more] = selection?.runner ? selection.paths : [];
	return path !== undefined && !/\.{3}$|[$*]/.test(path) && others.length + more.length === 0;
}

/** Whether one final word can pass while another, which is not in sight, fails. */
function hasParts(facts: RunFacts): boolean {
	if (facts.selections.some(({isInPackages}) => isInPackages)) return true;
	return facts.reading.runners.some(({reportsInParts}) => reportsInParts) && !isOnePackage(facts);
}

/** Whether the runners have all come to an end, and nothing after that speaks of a failure. */
function endsWell({command, exit, reading, selections}: RunFacts): boolean {
	const isHidden = !command.otherMeansFailure && !command.mayNotStart && command.isLast;
	const hasScriptFailed = TEST_SCRIPT_FAILED.test(exit.output) || (isHidden && SCRIPT_FAILED.test(exit.output));
	const hasExitedBadly = !!exit.code && (command.otherMeansFailure || STOPPED.includes(exit.code));
	const inParts = reading.runners.filter(({reportsInParts}) => reportsInParts).map(({name}) => name);
	const expected = new Set(selections.map(each => inParts.find(name => name === each.runner) ?? each));
	const hasEnded = reading.isFinished && reading.endings >= expected.size;
	return hasEnded && !reading.hasFailed && !hasScriptFailed && !hasExitedBadly;
}

/** Whether a failure would have shown. */
function isEnoughSeen(facts: RunFacts, visible: Visible): boolean {
	if (!hasParts(facts)) return visible !== 'part';
	// Without a word for the whole, a run that was stopped looks like one that has ended.
	const mayBeStopped = facts.command.steps.some(({words}) => words.includes('timeout'));
	const {exit, reading, selections} = facts;
	const isEndEnough =
		selections.length === 1 &&
		!selections[0]?.isInPackages &&
		reading.runners.every(runner => runner.endsWithFailure?.(exit.output));
	return !mayBeStopped && (visible === 'end' ? isEndEnough : visible !== 'part');
}

function resultOf(facts: RunFacts, visible: Visible): TestRun['result'] {
	const {command, exit, reading} = facts;
	const isTrustedZero = exit.code === 0 && command.isKnown && command.zeroMeansPass;
	if (reading.hasFailed) return isTrustedZero && command.quotes ? 'unknown' : 'failed';
	if (reading.isIdle) return 'unknown';
	if (isTrustedZero) return facts.mayHideFailure ? 'unknown' : 'passed';
	if (endsWell(facts)) return isEnoughSeen(facts, visible) ? 'passed' : 'unknown';
	// A script can fail at something else after its tests have passed.
	const isScript = facts.selections.some(({script, runner}) => script || !runner);
	if (!command.isKnown || (reading.isFinished && isScript)) return 'unknown';
	if (MISTAKEN.test(exit.output.slice(0, MISTAKE_WITHIN))) return 'unknown';
	if (TEST_SCRIPT_FAILED.test(exit.output)) return 'failed';
	const hasStarted = reading.runners.length > 0 || !command.mayNotStart;
	const hasFailed = !!exit.code && !STOPPED.includes(exit.code) && command.otherMeansFailure;
	return hasFailed && hasStarted ? 'failed' : 'unknown';
}

export function judgeRun(facts: RunFacts): {result: TestRun['result']; seen: TestReach['seen']} {
	const {command, reading, selections} = facts;
	const visible = visibleOf(facts);
	const result = resultOf(facts, visible);
	if (command.isOnOtherFiles) return {result: result === 'failed' ? result : 'unknown', seen: 'part'};
	if (result === 'passed' && command.onlyBuilds) return {result: 'unknown', seen: 'end'};
	if (result === 'passed') return {result, seen: 'all'};
	if (result === 'unknown') {
		// npm goes on after a workspace has failed, and does not say so at the end.
		const goesOn = selections.some(each => each.isInPackages) && /\bnpm\b/.test(command.text);
		const isEndGood = visible === 'end' && hasParts(facts) && endsWell(facts) && !goesOn;
		return {result, seen: isEndGood ? 'end' : 'part'};
	}
	const ranAll = selections.length === 1 && !selections.some(each => each.stopsAtFailure || each.isInPackages);
	const isCounted = visible === 'all' || (visible === 'end' && !hasParts(facts) && !!reading.failed);
	return {
		result,
		seen: ranAll && isCounted && reading.isFinished && reading.hasFailed && reading.namesAll ? 'all' : 'part',
	};
}
