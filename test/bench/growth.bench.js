/** Inputs on which time or memory could grow faster than the job, each beside a like one where it cannot. */
import assert from 'node:assert/strict';
import {setTimeout as pause} from 'node:timers/promises';
import {sidelight, startWatch} from '../support/command.js';
import {checkErrors} from '../support/differential.js';
import {cpuSeconds, familyOf, peakMegabytes} from '../support/processes.js';
import {createProject} from '../support/scratch.js';
import {openTerminal} from '../support/terminal.js';
import {TSCONFIG_WITH_DOM} from '../support/tsconfig.js';
import {projectWithModules} from './many-files.js';
import {timed} from './measure.js';

const QUIET_SECONDS = 20;

async function using(project, work) {
	try {
		return await work(project);
	} finally {
		await project.remove();
	}
}

async function errorsOnOneLine() {
	const peakWith = separator =>
		using(createProject({'tsconfig.json': TSCONFIG_WITH_DOM, 'src/a.ts': 'export {};\n'}), async project => {
			const watch = await startWatch(project);
			const statements = Array.from({length: 2000}, (_, n) => `export const wrong${n}: number = "";`);
			project.write('src/a.ts', statements.join(separator));
			assert.equal((await checkErrors(project)).length, 2000);
			return peakMegabytes(watch.instancePid());
		});
	const [value, referenceValue] = [await peakWith(' '), await peakWith('\n')];
	return {
		what: 'Peak memory with 2,000 errors on one line',
		value,
		reference: 'on separate lines',
		referenceValue,
		unit: 'MB',
		goal: 1.5,
	};
}

const exportOfCodeSpans = () =>
	using(createProject(), async project => {
		const timeFor = async kilobytes => {
			const content = '`<a>` '.repeat((kilobytes * 1000) / 6);
			project.write(
				'one.jsonl',
				`${JSON.stringify({type: 'user', uuid: '1', message: {role: 'user', content}})}\n`,
			);
			const words = ['export', project.path('one.jsonl'), '--format', 'markdown'];
			return timed(async () => assert.ok((await sidelight(project, words)).stdout.length > content.length));
		};
		const [referenceValue, value] = [await timeFor(150), await timeFor(600)];
		return {
			what: 'Markdown export of a 600 KB line of code spans',
			value,
			reference: '150 KB',
			referenceValue,
			unit: 'ms',
			goal: 4,
		};
	});

async function unfoldingWideText() {
	const timeFor = word =>
		using(createProject(), async project => {
			const content = `${word.repeat(999_000 / word.length)}\nTHE END`;
			project.write(
				'one.jsonl',
				`${JSON.stringify({type: 'user', uuid: '1', message: {role: 'user', content}})}\n`,
			);
			const app = openTerminal(project, ['browse', project.path('one.jsonl')]);
			await app.waitFor(word);
			return timed(() => {
				app.press('o', 'enter', 'G');
				return app.waitFor('THE END');
			});
		});
	const [value, referenceValue] = [await timeFor('漢字を書く'), await timeFor('words')];
	const what = 'Unfolding a step of a million CJK characters, and going to its end';
	return {what, value, reference: 'Latin letters', referenceValue, unit: 'ms'};
}

async function undoInLongFile() {
	const lines = Array.from({length: 1_000_000}, (_, n) => `${n}\n`);
	const costOf = words =>
		using(createProject({'data.txt': lines.join('')}), async project => {
			const watch = await startWatch(project, {ready: 'ready'});
			for (const version of [lines.with(10, 'one\n'), lines.with(10, 'one\n').with(999_990, 'two\n')]) {
				project.write('data.txt', version.join(''));
				await sidelight(project, ['log']);
			}
			const ms = await timed(async () => assert.equal((await sidelight(project, ['undo', ...words])).code, 0));
			return {ms, MB: peakMegabytes(watch.instancePid())};
		});
	const [merged, plain] = [await costOf(['--edit', '1']), await costOf(['data.txt'])];
	return ['ms', 'MB'].map(unit => ({
		what: `An undo that merges a million lines: ${unit === 'ms' ? 'time' : 'peak memory'}`,
		value: merged[unit],
		reference: 'one that needs no merge',
		referenceValue: plain[unit],
		unit,
	}));
}

const afterSettling = () =>
	using(projectWithModules(50_000), async project => {
		const watch = await startWatch(project, {ready: 'ready'});
		await checkErrors(project);
		const cpu = () => familyOf(watch.instancePid()).reduce((sum, pid) => sum + cpuSeconds(pid), 0);
		const before = cpu();
		await pause(QUIET_SECONDS * 1000);
		const value = (100 * (cpu() - before)) / QUIET_SECONDS;
		return {what: 'CPU in the 20 s after settling, 50,000 TypeScript files', value, unit: '% of a core', goal: 2};
	});

export default async function growth() {
	return [
		await errorsOnOneLine(),
		await exportOfCodeSpans(),
		await unfoldingWideText(),
		...(await undoInLongFile()),
		await afterSettling(),
	];
}
