import {test} from 'vitest';
import {expectAgreement, LIMIT, OPENED, repositoryFor} from '../../support/expect-agreement.js';
import {need} from '../../support/servers.js';
import {runTool} from '../../support/tool-commands.js';

test('Deno agrees with its command after each change to an input', LIMIT, async context => {
	need(context, 'deno');
	const project = repositoryFor('deno', {
		'.gitignore': 'generated\n',
		'deno.json': '{"imports": {"api": "./generated/api.ts"}}',
		'generated/api.ts': 'export const n = 1;\n',
		'generated/other.ts': 'export const n = "";\n',
		'app/data.json': '{"n": 1}',
		'app/a.ts':
			"import {n} from 'api';\nimport data from './data.json' with {type: 'json'};\nexport const a: number = n;\nexport const b: number = data.n;\n",
	});
	async function reference(_, cwd) {
		const {stderr} = await runTool(project, cwd, ['deno', 'check', project.path('app/a.ts')], {
			NO_COLOR: '1',
			DENO_NO_UPDATE_CHECK: '1',
		});
		return Array.from(
			stderr.matchAll(/at file:.*\/a\.ts:(\d+)/g),
			([, line]) => `${OPENED ? '' : 'app/'}a.ts:${line}`,
		);
	}
	const changes = [
		{what: 'an ignored source', path: 'generated/api.ts', to: 'export const n = "";\n'},
		{what: 'imported JSON', path: 'app/data.json', to: '{"n": ""}'},
		{what: 'the import map', path: 'deno.json', to: text => text.replace('api.ts', 'other.ts')},
	];
	await expectAgreement(project, {changes, reference, opened: OPENED});
});
