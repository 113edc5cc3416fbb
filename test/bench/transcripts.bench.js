/** The real browser in a pseudo-terminal, and the real search, on large inputs beside small ones. */

import {execFileSync} from 'node:child_process';
import {setTimeout as pause} from 'node:timers/promises';
import {sidelight} from '../support/command.js';
import {residentMegabytes} from '../support/processes.js';
import {createProject} from '../support/scratch.js';
import {openTerminal} from '../support/terminal.js';
import {writeRollout} from './large-rollout.js';
import {FIRST_STEP, LAST_STEP, RARE_TEXT, writeLargeTranscript} from './large-transcript.js';
import {interleaved, median, timed} from './measure.js';

const [SMALL, LARGE] = [50 * 1024, 500 * 1024 * 1024];
const LARGE_ROLLOUT = 300 * 1024 * 1024;
const RUNS = 5;

const PARSE_EACH_LINE = `
	const [file, buffer] = [fs.openSync(process.argv[1]), Buffer.alloc(1 << 20)];
	for (let offset = 0, size; (size = fs.readSync(file, buffer, 0, buffer.length, offset)); ) {
		let start = 0;
		for (let end; (end = buffer.indexOf(10, start)) >= 0 && end < size; start = end + 1) {
			JSON.parse(buffer.toString('utf8', start, end));
		}
		offset += start;
	}`;

const browse = (project, ...words) => openTerminal(project, ['browse', ...words], {columns: 120, rows: 36});

/** Resolves on the very write that makes it hold, where `waitUntil` would only poll. */
function drawn(app, holds) {
	return new Promise((resolve, reject) => {
		const timer = setTimeout(() => reject(new Error(`Gave up waiting for ${holds}:\n${app.screen()}`)), 60_000);
		const listener = app.terminal.onWriteParsed(() => {
			if (!holds(app.screen())) return;
			clearTimeout(timer);
			listener.dispose();
			resolve();
		});
	});
}

async function quit(app) {
	app.press('q');
	await app.exited;
}

async function firstScreen(project, words, text) {
	let app;
	const time = await timed(() => {
		app = browse(project, ...words);
		return drawn(app, screen => screen.includes(text));
	});
	await quit(app);
	return time;
}

/** The median time from `g`, `G` and `k` to the screen, right after opening and again once the index is whole. */
async function keys(project, id) {
	const app = browse(project, id);
	await app.waitFor(LAST_STEP);
	const press = async (key, holds) => {
		// A key that follows a frame at once would wait for the next frame's turn.
		await pause(40);
		return timed(() => {
			app.press(key);
			return drawn(app, holds);
		});
	};
	async function rounds() {
		const times = [];
		for (let round = 0; round < 6; round++) {
			times.push(await press('g', screen => screen.includes(FIRST_STEP) && !screen.includes(LAST_STEP)));
			times.push(await press('G', screen => screen.includes(LAST_STEP)));
			times.push(await press('k', screen => screen.includes(RARE_TEXT)));
		}
		return median(times);
	}
	const early = await rounds();
	let megabytes = 0;
	const weigh = () => {
		megabytes = Math.max(megabytes, residentMegabytes(app.pid));
	};
	const scale = setInterval(weigh, 100);
	await app.waitForGone(/reading \d+%/);
	const late = await rounds();
	app.press('g');
	await app.waitForGone(LAST_STEP);
	const search = await timed(() => {
		app.press('/', RARE_TEXT, 'enter');
		return drawn(app, screen => screen.includes(LAST_STEP));
	});
	clearInterval(scale);
	await quit(app);
	return {early, late, search, megabytes};
}

async function oneTranscript() {
	const project = createProject();
	try {
		writeLargeTranscript(project, 'small', SMALL, {cwd: '/elsewhere'});
		const {path} = writeLargeTranscript(project, 'large', LARGE);
		const opening = await interleaved(RUNS, {
			small: () => firstScreen(project, ['small'], LAST_STEP),
			large: () => firstScreen(project, ['large'], LAST_STEP),
		});
		const [small, large] = [await keys(project, 'small'), await keys(project, 'large')];
		const parseArguments = ['--input-type=module', '-e', PARSE_EACH_LINE, path];
		const search = await interleaved(2, {
			parse: () => timed(() => execFileSync(process.execPath, parseArguments)),
			command: () =>
				timed(async () => {
					const {stdout} = await sidelight(project, ['search', RARE_TEXT, '--json']);
					if (JSON.parse(stdout).length !== 1) throw new Error(`The search found ${stdout}`);
				}),
		});
		const beside = (what, value, referenceValue, goal, reference = 'one of 50 KB') => ({
			what,
			value,
			reference,
			referenceValue,
			unit: 'ms',
			goal,
		});
		return [
			beside('Launch → last step of a 500 MB transcript', opening.large, opening.small, 1.5),
			beside('`g`, `G` or a step in it, while it is indexed', large.early, small.early, 1.5),
			beside('`g`, `G` or a step in it, afterwards', large.late, small.late, 1.5),
			{what: 'Memory with it open, indexed and searched', value: large.megabytes, unit: 'MB', goal: 250},
			beside('`search` of it', search.command, search.parse, 1, 'parsing each line'),
			beside('`/` from its start to its end', large.search, search.parse, 1, 'parsing each line'),
		];
	} finally {
		await project.remove();
	}
}

async function manySessions() {
	const [few, many] = [20, 2000].map(count => {
		const project = createProject();
		for (let n = 0; n < count; n++) writeLargeTranscript(project, `session-${n}`, SMALL, {start: n * 1e6});
		return project;
	});
	try {
		const times = await interleaved(RUNS, {
			few: () => firstScreen(few, [], FIRST_STEP),
			many: () => firstScreen(many, [], FIRST_STEP),
		});
		const what = 'Launch → first screen of 2,000 sessions';
		return [{what, value: times.many, reference: '20 sessions', referenceValue: times.few, unit: 'ms', goal: 2}];
	} finally {
		await Promise.all([few.remove(), many.remove()]);
	}
}

async function rollouts() {
	const [few, many] = [createProject(), createProject()];
	try {
		const small = writeRollout(few, 0, SMALL * 6);
		const large = writeRollout(few, 1, LARGE_ROLLOUT, '/elsewhere');
		for (let n = 0; n < 3000; n++) writeRollout(many, n, SMALL, n < 20 ? many.root : '/elsewhere');
		const times = await interleaved(RUNS, {
			small: () => firstScreen(few, [small], LAST_STEP),
			large: () => firstScreen(few, [large], LAST_STEP),
			few: () => firstScreen(few, [], FIRST_STEP),
			many: () => firstScreen(many, [], FIRST_STEP),
		});
		const {early, megabytes} = await keys(few, large);
		const beside = (what, value, reference, referenceValue, goal) => ({
			what,
			value,
			reference,
			referenceValue,
			unit: 'ms',
			goal,
		});
		return [
			beside('Launch → last step of a 300 MB Codex rollout', times.large, 'one of 300 KB', times.small, 1.5),
			beside(
				'`g`, `G` or a step in it, while it is indexed',
				early,
				'one of 300 KB',
				(await keys(few, small)).early,
				1.5,
			),
			{what: 'Memory with it open, indexed and searched', value: megabytes, unit: 'MB', goal: 250},
			beside('Launch → first screen among 3,000 Codex sessions', times.many, '2 sessions', times.few, 2),
		];
	} finally {
		await Promise.all([few.remove(), many.remove()]);
	}
}

export default async () => [...(await oneTranscript()), ...(await manySessions()), ...(await rollouts())];
