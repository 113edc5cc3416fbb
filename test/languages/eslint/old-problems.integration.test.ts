import {expect, test} from 'vitest';
import {sidelight, sidelightJson, startWatch} from '../../support/command.js';
import {testProject} from '../../support/project.js';
import {need} from '../../support/servers.js';
import {hasPackages, linkPackages} from '../../support/tool-packages.js';
import {writeConfig} from '../../support/user-config.js';

const CONFIG = `import ts from 'typescript-eslint';
export default [{files: ['**/*.ts'], languageOptions: {parser: ts.parser, parserOptions: {projectService: true}}, rules: {'no-debugger': 2}}];`;

test('an old problem that names its file by the full path stays old when edits come before the first results', async context => {
	need(context, 'ESLint', hasPackages('web'));
	const project = testProject({
		'eslint.config.mjs': CONFIG,
		'tsconfig.json': '{"include": ["src"]}',
		'src/a.ts': 'export {};\n',
		'stray.ts': 'export {};\n',
	});
	linkPackages(project, 'web');
	writeConfig(project, {disabledServers: ['eslint', 'typescript']});
	await startWatch(project);
	project.write('stray.ts', 'export {};\n// More.\n');
	project.write('src/a.ts', 'debugger;\n');
	await sidelight(project, ['log']);
	await sidelight(project, ['stop']);

	writeConfig(project, {disabledServers: ['typescript']});
	await startWatch(project, {ready: 'ready'});
	const {problems} = await sidelightJson(project, ['check', '--all']);
	expect(problems).toMatchObject([
		{path: 'src/a.ts', isNew: true},
		{path: 'stray.ts', isNew: false, message: expect.stringContaining(project.root)},
	]);
});
