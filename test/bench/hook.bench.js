/** The hook's whole process, from spawn to exit, beside a Node that does nothing. */
import {spawnSync} from 'node:child_process';
import {startWatch} from '../support/command.js';
import {bin} from '../support/scratch.js';
import {projectWithModules} from './many-files.js';
import {interleaved, timed} from './measure.js';

export default async function measure() {
	const project = projectWithModules(5000);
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
	const row = async (what, goal) => {
		const {hook, floor} = await interleaved(60, {
			hook: run => node([bin, 'hook'], JSON.stringify(payload(run))),
			floor: () => node(['-e', '0'], ''),
		});
		return {what, value: hook, reference: '`node -e 0`', referenceValue: floor, unit: 'ms', goal};
	};
	try {
		const alone = await row('Hook, no instance running', 1.3);
		await startWatch(project);
		return [alone, await row('Hook after a Bash call that changed nothing, 5,000 files', 3)];
	} finally {
		await project.remove();
	}
}
