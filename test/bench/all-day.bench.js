/** What the app costs while idle, and whether it grows over a long session. It reads /proc, so it needs Linux. */
import {appendFileSync, mkdirSync, readdirSync} from 'node:fs';
import {join} from 'node:path';
import {setTimeout as pause} from 'node:timers/promises';
import {sidelight} from '../support/command.js';
import {instancePid} from '../support/instances.js';
import {cpuSeconds, familyOf, residentMegabytes} from '../support/processes.js';
import {openTerminal} from '../support/terminal.js';
import {projectWithModules} from './many-files.js';
import {median} from './measure.js';

const sum = (pids, measure) => pids.reduce((total, pid) => total + measure(pid), 0);

async function idle(project) {
	const app = openTerminal(project);
	await app.waitFor('No new problems');
	await pause(20_000);
	const used = () => sum([app.pid, ...familyOf(instancePid(project))], cpuSeconds);
	async function shareOfCore(seconds) {
		const before = used();
		await pause(seconds * 1000);
		return {value: ((used() - before) / seconds) * 100, unit: '% of a core'};
	}
	const written = app.output().length;
	return [
		{
			what: 'Screen, instance and servers idle on 5,000 files: the first minute',
			...(await shareOfCore(60)),
			goal: 1,
		},
		{what: 'The two minutes after that', ...(await shareOfCore(120)), goal: 1},
		{
			what: 'Output to the terminal in that time',
			value: app.output().length - written,
			unit: 'bytes',
			goal: 0,
		},
	];
}

/** Each of 100 rounds makes 100 edits, one of which breaks or mends a file, and appends 500 lines to the open transcript. */
async function longSession(project) {
	const folder = join(project.env.CLAUDE_CONFIG_DIR, 'projects', project.root.replace(/[^a-zA-Z0-9]/g, '-'));
	mkdirSync(folder, {recursive: true});
	let lines = 0;
	const line = () => {
		const type = lines++ % 2 ? 'assistant' : 'user';
		const message = {
			id: `m${lines}`,
			role: type,
			content: [{type: 'text', text: `Line ${lines}. ${'Some words. '.repeat(40)}`}],
		};
		return `${JSON.stringify({type, uuid: `u${lines}`, sessionId: 's', cwd: project.root, timestamp: new Date().toISOString(), message})}\n`;
	};
	appendFileSync(join(folder, 's.jsonl'), line());
	const app = openTerminal(project);
	await app.waitFor('No new problems', 'Line 1.');
	app.press('3', 'enter');

	const samples = [];
	for (let round = 1; round <= 100; round++) {
		for (let n = 0; n < 100; n++) {
			const value = n === 0 && round % 2 ? `'${round}'` : round;
			project.write(
				`src/part-${Math.floor(n / 50)}/module-${n}.ts`,
				`export function step${n}(): number {\n\treturn ${value};\n}\n`,
			);
		}
		appendFileSync(join(folder, 's.jsonl'), Array.from({length: 500}, line).join(''));
		await sidelight(project, ['check']);
		await app.waitFor(`Line ${lines}.`);
		if (round !== 10 && round !== 100) continue;
		const own = [app.pid, instancePid(project)];
		// Resident memory includes garbage, which V8 gives back after a minute or so of quiet.
		await pause(30_000);
		const soon = sum(own, residentMegabytes);
		await pause(90_000);
		const handles = median(Array.from({length: 5}, () => sum(own, pid => readdirSync(`/proc/${pid}/fd`).length)));
		samples.push({soon, memory: sum(own, residentMegabytes), handles, children: familyOf(own[1]).length - 1});
	}
	const row = (what, field, unit, goal) => ({
		what,
		value: samples[1][field],
		reference: 'after the first tenth',
		referenceValue: samples[0][field],
		unit,
		goal,
	});
	return [
		row('Own memory 30 s after 10,000 edits and 50,000 transcript lines', 'soon', 'MB'),
		row('The same after two minutes', 'memory', 'MB', 1.3),
		row('Open handles then', 'handles', '', 1),
		row('Child processes then', 'children', '', 1),
	];
}

export default async function measure() {
	const rows = [];
	for (const [modules, run] of [
		[5000, idle],
		[200, longSession],
	]) {
		const project = projectWithModules(modules);
		rows.push(...(await run(project).finally(project.remove)));
	}
	return rows;
}
