/** Sums up what all the runners in one output have reported. */
import type {TestFailure} from '../../model/test-runs.js';
import type {OutputStream} from './output-streams.js';
import {TEST_RUNNERS} from './runners/registry.js';
import type {RunnerReport, TestCounts, TestRunner} from './runners/runner.js';

export interface OutputReading extends TestCounts {
	/** Empty if it holds no report. */
	runners: TestRunner[];
	failures: TestFailure[];
	passes: TestFailure[];
	/** How many final words it has. Those of a runner's packages count as one. */
	endings: number;
	hasFailed: boolean;
	/** Whether each runner that printed has come to a final word. */
	isFinished: boolean;
	/** Whether the runners say that no test passed or failed. */
	isIdle: boolean;
	/** Whether each failure has a name, and none kept other tests from running. */
	namesAll: boolean;
}

/** Gives the path in the project of a file as it was printed. */
export type FileFinder = (file: string, folder: string | undefined) => string;

function withoutRepeats(tests: TestFailure[]): TestFailure[] {
	const placed = new Set(tests.filter(({file}) => file).map(({name}) => name));
	const own = tests.filter(({name, file}) => file || !placed.has(name));
	return [...new Map(own.map(test => [`${test.file}\n${test.name}`, test])).values()];
}

function sumOf(summaries: TestCounts[], count: keyof TestCounts): number | null {
	const known = summaries.map(summary => summary[count]).filter(amount => amount !== null);
	const sum = known.reduce((total, amount) => total + amount, 0);
	// Packages without tests have counts even where the others have none.
	return known.length === 0 || (sum === 0 && known.length < summaries.length) ? null : sum;
}

function reportIn({text, folder}: OutputStream, runner: TestRunner, findFile: FileFinder): RunnerReport {
	function placed({name, file}: TestFailure): TestFailure {
		if (file === undefined) return {name};
		const path = findFile(file, folder);
		return {name: name === file ? path : name, file: path};
	}
	const report = runner.read(text);
	return {...report, failures: withoutRepeats(report.failures.map(placed)), passes: report.passes?.map(placed)};
}

const endingsOf = ({runner, report: {summaries}}: {runner: TestRunner; report: RunnerReport}): number =>
	runner.reportsInParts ? Math.min(1, summaries.length) : summaries.length;

const isFailure = ({hasFailed, failures, summaries}: RunnerReport): boolean =>
	hasFailed || failures.length > 0 || summaries.some(({failed}) => failed);
const saysSomething = (report: RunnerReport): boolean => isFailure(report) || report.summaries.length > 0;

/** `started` are the runners that the command names. What is left of their reports counts without its usual sign. */
export function readOutput(streams: OutputStream[], started: TestRunner[], findFile: FileFinder): OutputReading {
	const found = streams.flatMap(stream => {
		const signed = TEST_RUNNERS.filter(({sign}) => sign.test(stream.text));
		// gotestsum passes on the lines of `go test`, which would be counted twice.
		const runners = [...new Map(signed.map(runner => [runner.name, runner])).values()];
		return (runners.length > 0 ? runners : started)
			.map(runner => ({runner, report: reportIn(stream, runner, findFile)}))
			.filter(({report}) => runners.length > 0 || saysSomething(report));
	});
	const reports = found.map(({report}) => report);
	const summaries = reports.flatMap(report => report.summaries);
	const failed = reports.filter(isFailure);
	const namesAll = ({failures, summaries, hasStopped}: RunnerReport) =>
		!hasStopped &&
		failures.length >= Math.max(1, sumOf(summaries, 'failed') ?? 0) &&
		failures.every(({name, file}) => name !== file);
	return {
		runners: [...new Set(found.map(({runner}) => runner))],
		passed: sumOf(summaries, 'passed'),
		failed: sumOf(summaries, 'failed'),
		skipped: sumOf(summaries, 'skipped'),
		failures: withoutRepeats(reports.flatMap(report => report.failures)),
		passes: reports.flatMap(report => report.passes ?? []),
		endings: found.reduce((sum, each) => sum + endingsOf(each), 0),
		hasFailed: failed.length > 0,
		isFinished: reports.length > 0 && reports.every(report => report.summaries.length > 0),
		isIdle: summaries.length > 0 && summaries.every(({passed, failed}) => passed === 0 && !failed),
		namesAll: failed.every(namesAll),
	};
}
