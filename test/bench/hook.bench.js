/** The hook's whole process, from spawn to exit, beside a Node that does nothing. SIDELIGHT_MONOREPO names a real project to add. */
import {spawnSync} from 'node:child_process';
import {realpathSync} from 'node:fs';
import {sidelight, startWatch} from '../support/command.js';
import {bin, createProject} from '../support/scratch.js';
import {projectWithModules} from './many-files.js';
import {interleaved, timed} from './measure.js';

async function hookRow(project, what, goal) {
	const node = (args, input) => timed(() => spawnSync(process.execPath, args, {env: project.env, input}));
	const payload = run => ({
		hook_event_name: 'PostToolUse',
		session_id: 's',
		cwd: project.root,
		tool_name: 'Bash',
		tool_use_id: `toolu_${run}`,
		tool_input: {command: 'ls'},
		duration_ms: 5,
	});
	const {hook, floor} = await interleaved(60, {
		hook: run => node([bin, 'hook'], JSON.stringify(payload(run))),
		floor: () => node(['-e', '0'], ''),
	});
	return {what, value: hook, reference: '`node -e 0`', referenceValue: floor, unit: 'ms', goal};
}

async function watchedRow(project, where, goal) {
	await startWatch(project, {ready: 'ready'});
	await sidelight(project, ['check', '--timeout', '600']);
	return hookRow(project, `Hook after a Bash call that changed nothing, ${where}`, goal);
}

export default async function measure() {
	const project = projectWithModules(5000);
	const rows = [];
	try {
		rows.push(await hookRow(project, 'Hook, no instance running', 1.3));
		rows.push(await watchedRow(project, '5,000 files', 3));
	} finally {
		await project.remove();
	}
	if (!process.env.SIDELIGHT_MONOREPO) return rows;
	// Only the scratch home is removed afterwards.
	const monorepo = {...createProject(), root: realpathSync(process.env.SIDELIGHT_MONOREPO)};
	return [...rows, await watchedRow(monorepo, 'an installed monorepo', 4).finally(monorepo.remove)];
}
