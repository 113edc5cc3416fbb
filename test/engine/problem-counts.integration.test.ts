import {expect, test} from 'vitest';
import {testProject} from '../support/project.js';
import {linkPackage, need} from '../support/servers.js';
import {mistyped} from '../support/shop.js';
import {TSCONFIG} from '../support/tsconfig.js';
import {runEngine} from './running-engine.js';

const packageNamed = name => ({
	[`${name}/package.json`]: '{}',
	[`${name}/tsconfig.json`]: TSCONFIG,
	[`${name}/index.ts`]: "export * from '../shared/limit';\n",
});

test('an error that several checkers report counts once on the edit that made it, and on the one that fixed it', async context => {
	const compilers = {api: process.env.SIDELIGHT_TYPESCRIPT_5, web: process.env.SIDELIGHT_TYPESCRIPT_6};
	need(context, 'TypeScript 5 and 6', Object.values(compilers).every(Boolean));
	const good = 'export const limit = 1;\n';
	const project = testProject({...packageNamed('api'), ...packageNamed('web'), 'shared/limit.ts': good});
	for (const [name, compiler] of Object.entries(compilers))
		linkPackage(project, `${name}/node_modules/typescript`, compiler);
	const {write, getModel} = await runEngine(project);
	for (const text of [mistyped('limit'), good, mistyped('limit')]) await write('shared/limit.ts', text);
	expect(getModel().servers.length).toBeGreaterThan(1);
	expect(getModel().edits).toMatchObject([
		{introduced: 1, fixed: 0},
		{introduced: 0, fixed: 1},
		{introduced: 1, fixed: 0},
	]);
});
