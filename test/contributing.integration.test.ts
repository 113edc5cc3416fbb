import {spawnSync} from 'node:child_process';
import {cpSync, readFileSync, symlinkSync} from 'node:fs';
import {join} from 'node:path';
import {marked} from 'marked';
import {expect, test} from 'vitest';
import {testProject} from './support/project.js';
import {checkout} from './support/scratch.js';

test("the guide's examples pass the linter and the type checker as they stand", () => {
	const blocks = marked.lexer(readFileSync(join(checkout, 'CONTRIBUTING.md'), 'utf8'));
	const files = blocks.filter(({type, text}) => type === 'code' && text.startsWith('// '));
	const examples = Object.fromEntries(files.map(({text}) => [text.split('\n')[0].slice(3), `${text}\n`]));
	expect(Object.keys(examples)).toContain('source/agents/toy/adapter.ts');

	const project = testProject(examples);
	for (const name of ['source', 'package.json', 'tsconfig.json', 'biome.json', '.gitignore'])
		cpSync(join(checkout, name), project.path(name), {recursive: true});
	symlinkSync(join(checkout, 'node_modules'), project.path('node_modules'));
	for (const [program, ...words] of [
		['@biomejs/biome/bin/biome', 'ci', '--error-on-warnings', ...Object.keys(examples)],
		['typescript/bin/tsc', '--noEmit'],
	]) {
		const options = {cwd: project.root, env: project.env, encoding: 'utf8'};
		const {status, stdout, stderr} = spawnSync(process.execPath, [`node_modules/${program}`, ...words], options);
		expect(status, stdout + stderr).toBe(0);
	}
});
