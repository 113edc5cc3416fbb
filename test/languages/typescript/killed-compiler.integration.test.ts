import {expect, test} from 'vitest';
import {processes} from '../../support/processes.js';
import {TSCONFIG} from '../../support/project.js';
import {linkPackage, need, startServers} from '../../support/servers.js';

test.for(['--lsp', 'tsserver.js'])('killing %s in a check never hides the break', async (victim, context) => {
	const own = victim === 'tsserver.js' && process.env.SIDELIGHT_TYPESCRIPT_5;
	need(context, 'TypeScript 5', own !== undefined);
	const callers = Array.from({length: 60}, (_, n) => [`c${n}.ts`, "import {f} from './f';\nf();\n"]);
	const files = {'tsconfig.json': TSCONFIG, 'f.ts': 'export function f() {}\n', ...Object.fromEntries(callers)};
	let killOn = '';
	const kill = () => {
		killOn = '';
		const running = processes();
		const ours = [process.pid, ...running.filter(({parent}) => parent === process.pid).map(({pid}) => pid)];
		const server = running.find(({parent, command}) => ours.includes(parent) && command.includes(victim));
		process.kill(server.pid, 'SIGKILL');
	};
	const onEvent = ({kind}) => kind === killOn && kill();
	const {settled, after} = startServers(files, {
		onEvent,
		prepare: project => own && linkPackage(project, 'node_modules/typescript', own),
	});
	await settled();
	for (const moment of ['status', 'results']) {
		killOn = moment;
		expect(await after({'f.ts': 'export function f(_: 1) {}\n'})).toHaveLength(60);
		expect(killOn).toBe('');
		expect(await after({'f.ts': files['f.ts']})).toEqual([]);
	}
});
