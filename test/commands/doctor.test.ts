import {expect, test} from 'vitest';
import {sidelight} from '../support/command.js';
import {TSCONFIG, testProject} from '../support/project.js';

test('doctor says of a config that no script uses that its older problems are not listed', async () => {
	const project = testProject({
		'package.json': '{"scripts": {"types": "tsc"}}',
		'tsconfig.json': TSCONFIG,
		'src/a.ts': 'export {};\n',
		'example/tsconfig.json': TSCONFIG,
		'example/src/b.ts': 'export {};\n',
	});
	const {stdout} = await sidelight(project, ['doctor']);
	expect(stdout.match(/No script uses that config, so typescript reports only what an edit causes/g)).toHaveLength(
		1,
	);
});
