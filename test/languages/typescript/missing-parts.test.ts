import {expect, test} from 'vitest';
import {startServers} from '../../support/servers.js';
import {tsconfig} from '../../support/web-project.js';

test('dependencies that are not installed are one reason, beside the errors that no install would mend', async () => {
	const {settled, project, servers} = startServers({
		'package.json': '{"workspaces": ["app"]}',
		'yarn.lock': '',
		'app/package.json': '{"dependencies": {"zod": "4", "ky": "1"}, "devDependencies": {"@types/node": "22"}}',
		'app/tsconfig.json': tsconfig({lib: ['es5']}),
		'app/src/a.ts': "export {each} from 'zod';\nexport * from 'ky';\n",
		'app/src/b.ts': "import {each} from './a';\neach(n => n.no);\n",
		'app/src/c.ts': "export * from 'undeclared';\nexport const n: number = '';\n",
	});
	const state = async () => [await settled(), servers.unchecked().map(({reason}) => reason)];
	const sure = ['app/src/c.ts:1:15 2307', 'app/src/c.ts:2:14 2322'];
	expect(await state()).toEqual([sure, ['the dependencies are not installed; run "yarn install"']]);

	project.write('node_modules/zod/index.d.ts', 'export function each(f: (n: number) => void): void;\n');
	project.write('node_modules/@types/node/index.d.ts', '');
	expect(await state()).toEqual([['app/src/b.ts:2:13 2339', ...sure], ['ky is not installed; run "yarn install"']]);
});

test('tests of a build that is not there are one reason, and the sources are still checked', async () => {
	const {settled, project, servers} = startServers({
		'package.json': '{"scripts": {"build": "rollup -c"}}',
		'tsconfig.json': tsconfig({lib: ['es5']}, {include: ['src', 'types']}),
		'src/a.ts': 'export const n = (1).no;\n',
		'types/index.d.ts': "export * from '../dist/a';\n",
		'types/a.ts': "import {each} from './';\neach(n => n);\n",
	});
	const state = async () => [await settled(), servers.unchecked().map(({reason}) => reason)];
	expect(await state()).toEqual([['src/a.ts:1:22 2339'], ['dist has not been built; run "npm run build"']]);
	project.write('dist/a.d.ts', 'export function each(): void;\n');
	expect(await state()).toEqual([['src/a.ts:1:22 2339', 'types/a.ts:2:6 2554', 'types/a.ts:2:6 7006'], []]);
});
