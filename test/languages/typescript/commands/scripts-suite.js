/** The configs, files and flags of a project's scripts, with every version of TypeScript. */
import {expect, test} from 'vitest';
import {linkPackage, need, startServers} from '../../../support/servers.js';
import {tsconfig} from '../../../support/web-project.js';

const manifest = scripts => JSON.stringify({scripts});

export function describeScripts(version) {
	test('each call is followed with its config, files and flags, as those change', async context => {
		const own = process.env[`SIDELIGHT_TYPESCRIPT_${version}`];
		need(context, `TypeScript ${version}`, version === 'bundled' || !!own);
		const small = {lib: ['es5'], strict: false, paths: {'#src/*': ['./src/*']}};
		const built = (name, more) =>
			tsconfig({...small, noEmit: false, composite: true, outDir: `out/${name}`}, {include: [name], ...more});
		const scripts = {
			types: 'tsc --noEmit --strict --skipLibCheck && tsc -p tsconfig.test.json --pretty false',
			build: 'tsc -b tsconfig.app.json && tsc --lib es5 --noUnusedLocals tools/run.ts',
		};
		const {settled, after, servers} = startServers(
			{
				'package.json': manifest(scripts),
				'tsconfig.json': tsconfig({...small, skipLibCheck: false}),
				'tsconfig.test.json': '{"extends": "./tsconfig.json", "include": ["test"]}',
				'tsconfig.app.json': built('app', {references: [{path: './tsconfig.lib.json'}]}),
				'tsconfig.lib.json': built('lib'),
				'src/a.ts': 'export const x = 1;\nexport const same = a => a;\n',
				'src/wrong.d.ts': 'declare const wrong: Missing;\n',
				'src/user.ts': "export {x} from '#src/a';\n",
				'test/a.ts': "import {x} from '../src/a';\nexport const n: number = x;\n",
				'lib/b.ts': 'export const y = 1;\n',
				'app/c.ts': "import {y} from '../lib/b';\nexport const n: number = y;\n",
				'tools/run.ts': 'const unused = 1;\nexport {};\n',
			},
			{prepare: project => own && linkPackage(project, 'node_modules/typescript', own)},
		);
		expect(await settled()).toEqual(['src/a.ts:2:21 7006', 'tools/run.ts:1:7 6133']);
		const edits = {
			'src/a.ts': 'export const x = "";\n',
			'lib/b.ts': 'export const y = "";\n',
			'src/fresh.ts': 'export const n: number = null;\n',
			'tools/run.ts': 'export {};\n',
		};
		const broken = ['app/c.ts:2:14 2322', 'test/a.ts:2:14 2322'];
		expect(await after(edits)).toEqual([...broken, 'src/fresh.ts:1:14 2322'].sort());
		expect(servers.unchecked()).toEqual([]);
		const lenient = {...scripts, types: scripts.types.replace('--strict --skipLibCheck', '--noImplicitAny')};
		expect(await after({'package.json': manifest(lenient)})).toEqual(
			[...broken, 'src/wrong.d.ts:1:22 2304'].sort(),
		);
	});
}
