/** What it costs to be always on. It reads /proc, so it needs Linux. */
import {spawnSync} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {setTimeout as pause} from 'node:timers/promises';
import {sidelight} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {instancePid} from '../support/instances.js';
import {familyOf} from '../support/processes.js';
import {addWorktree, committed} from '../support/repository.js';
import {bin} from '../support/scratch.js';
import {BROKEN_PRICE} from '../support/shop.js';
import {writeLargeTranscript} from './large-transcript.js';
import {projectWithModules} from './many-files.js';
import {interleaved, median, timed} from './measure.js';

/** From no history and nothing running to the end of the hook before the first edit, which has to leave that edit undoable. */
async function firstHook() {
	const project = committed(projectWithModules(5000));
	try {
		const agent = hookedAgent(project, {starts: true});
		const tool_input = {file_path: project.path('src/price.ts'), content: BROKEN_PRICE};
		const ms = await timed(() => agent.hook('PreToolUse', {tool_name: 'Write', tool_use_id: 't', tool_input}));
		project.write('src/price.ts', BROKEN_PRICE);
		const undo = await sidelight(project, ['undo', 'src/price.ts']);
		if (undo.code !== 0 || agent.toldPerson.length > 0) throw new Error(undo.stderr + agent.toldPerson);
		return ms;
	} finally {
		await project.remove();
	}
}

/** Pages that several processes share are divided between them. */
const proportionalMegabytes = pid =>
	Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]) / 1024;

async function threeTrees(project) {
	const totals = [];
	const trees = [];
	for (const tree of [project, addWorktree(project, 'a'), addWorktree(project, 'b')]) {
		const sessionId = `session-${trees.length}`;
		const agent = hookedAgent(tree, {sessionId, starts: true});
		const transcript = writeLargeTranscript(tree, sessionId, 500_000);
		await agent.write('src/price.ts', BROKEN_PRICE);
		await agent.hook('UserPromptSubmit', {prompt: 'Go on', transcript_path: transcript.path});
		await sidelight(tree, ['check']);
		trees.push(tree);
		// V8 gives garbage back after some seconds of quiet.
		await pause(25_000);
		const sum = pids => pids.reduce((total, pid) => total + proportionalMegabytes(pid), 0);
		totals.push({own: sum(trees.map(instancePid)), all: sum(trees.map(instancePid).flatMap(familyOf))});
	}
	const node = args => timed(() => spawnSync(process.execPath, args, {cwd: project.root, env: project.env}));
	const {status, floor} = await interleaved(40, {
		status: () => node([bin, 'status']),
		floor: () => node(['-e', '0']),
	});
	const further = part => (totals[2][part] - totals[0][part]) / 2;
	return [
		{
			what: '`status`, three trees and three sessions',
			value: status,
			reference: '`node -e 0`',
			referenceValue: floor,
			unit: 'ms',
			goal: 3,
		},
		{what: 'Memory for each further worktree of 5,000 files', value: further('own'), unit: 'MB'},
		{what: 'The same with its TypeScript server', value: further('all'), unit: 'MB'},
	];
}

export default async function measure() {
	const times = [];
	for (let run = 0; run < 5; run++) times.push(await firstHook());
	const first = {
		what: 'The first hook on a cold project of 5,000 files',
		value: median(times),
		unit: 'ms',
		goal: 2000,
	};
	const project = committed(projectWithModules(5000));
	return [first, ...(await threeTrees(project).finally(project.remove))];
}
