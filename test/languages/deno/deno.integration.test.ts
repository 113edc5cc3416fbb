import {describe, expect, test} from 'vitest';
import {incompleteReasons, need, startServers} from '../../support/servers.js';
import {saved, tsconfig} from '../../support/web-project.js';

const WRONG = 'export const n: number = "";\n';

describe('Deno', () => {
	const port = 'export const port = 8000;\n';
	const files = {
		'deno.json': '{"imports": {"@/": "./src/"}, "exclude": ["old"]}',
		'src/port.ts': port,
		'main.ts': 'import {port} from "@/port.ts";\nconsole.log(port.toFixed(), Deno.env.get("NAME"));\n',
		'old/a.ts': WRONG,
	};

	test('sees a break from another file, and follows files that come and go', async context => {
		need(context, 'deno');
		const {settled, after, servers} = startServers(files, {name: 'my shop é'});
		expect(await settled()).toEqual([]);
		expect(servers.statuses().map(({id}) => id)).toEqual(['deno:']);
		for (let again = 0; again < 3; again++) {
			expect(await after({'src/port.ts': 'export const port = true;\n'})).toEqual(['main.ts:2:18 2339']);
			expect(await after({'src/port.ts': port})).toEqual([]);
		}
		expect(await after({'src/port.ts': null})).toEqual(['main.ts:1:20 no-local']);
		expect(
			await after({'src/port.ts': port, 'b.ts': saved(`${WRONG}/* é😀 */ export const m: number = "";\n`)}),
		).toEqual(['b.ts:1:14 2322', 'b.ts:2:24 2322']);
	});

	test('takes a package that is not downloaded for a gap, and is never clean with a config that it cannot read', async context => {
		need(context, 'deno');
		const started = startServers({...files, 'b.ts': 'import "jsr:@std/path";\n'});
		expect([await started.settled(), incompleteReasons(started)]).toEqual([
			[],
			[expect.stringContaining('deno install')],
		]);
		await started.servers.whenChecked(started.edit({'b.ts': null, 'deno.json': '{"imports": '}));
		expect(incompleteReasons(started)).toEqual(['deno cannot read its configuration']);
	});

	test('leaves a Node package to TypeScript, though it has a deno.json', async () => {
		const {settled, servers} = startServers({
			'deno.json': '{}',
			'package.json': '{}',
			'tsconfig.json': tsconfig(),
			'src/a.ts': WRONG,
		});
		expect(await settled()).toEqual(['src/a.ts:1:14 2322']);
		expect(servers.statuses().map(({id}) => id)).toEqual(['typescript:']);
	});
});
