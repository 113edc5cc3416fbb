/** Replays real hook payloads: each `.json` under a folder named `hook-payloads` in SIDELIGHT_CORPUS. */
import {readdirSync, readFileSync} from 'node:fs';
import {delimiter, join} from 'node:path';
import {expect, test} from 'vitest';
import {sidelight, startWatch} from '../../support/command.js';
import {testProject} from '../../support/project.js';
import {mistyped, SHOP} from '../../support/shop.js';

const files = (process.env.SIDELIGHT_CORPUS ?? '')
	.split(delimiter)
	.filter(Boolean)
	.flatMap(folder => readdirSync(folder, {recursive: true}).map(path => join(folder, path)))
	.filter(path => /hook-payloads\/.*\.json$/.test(path));

test.skipIf(files.length === 0)(
	'a payload from after a tool call brings the new error, and any other brings nothing',
	async () => {
		const project = testProject(SHOP);
		await startWatch(project);
		for (const [index, file] of files.entries()) {
			const text = readFileSync(file, 'utf8');
			const payload = {
				...JSON.parse(text.replaceAll(JSON.parse(text).cwd, project.root)),
				session_id: `session-${index}`,
			};
			const input = JSON.stringify(payload);
			const isAfterCall = payload.hook_event_name.startsWith('PostToolUse');
			// A subagent hears only of what happened in its lifetime.
			await sidelight(project, ['hook'], {input: JSON.stringify({...payload, hook_event_name: 'SubagentStart'})});
			project.write('src/broken.ts', mistyped(`value${index}`));
			const {code, stdout, stderr} = await sidelight(project, ['hook'], {input});
			expect({file, code, stderr, isTold: stdout.includes('broken.ts:')}).toEqual({
				file,
				code: 0,
				stderr: '',
				isTold: isAfterCall,
			});
			// A call that it leaves open would be the author of the next writes.
			await sidelight(project, ['hook'], {input: JSON.stringify({...payload, hook_event_name: 'Stop'})});
		}
	},
);
