/**
 * On a disk that ignores case, the old name of a renamed file still leads to it. SIDELIGHT_CASELESS names a folder on
 * such a disk, as any folder of a Mac is.
 */
import {cpSync, renameSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {describe, expect, test, vi} from 'vitest';
import {answerOf} from '../support/agreement.js';
import {startWatch} from '../support/command.js';
import {LIMIT, repositoryFor} from '../support/expect-agreement.js';
import {testProject} from '../support/project.js';
import {checkout} from '../support/scratch.js';
import {need} from '../support/servers.js';
import {go, pyright, tsc} from '../support/tool-commands.js';
import {linkPackages} from '../support/tool-packages.js';
import {eslint, placeOf} from '../support/web-commands.js';
import {needPackages, tsconfig} from '../support/web-project.js';

const CASELESS = process.env.SIDELIGHT_CASELESS;

function caselessProject(server, files) {
	const {TMPDIR} = process.env;
	vi.stubEnv('TMPDIR', CASELESS);
	const project = repositoryFor(server, {'.gitignore': 'node_modules\n', ...files});
	vi.stubEnv('TMPDIR', TMPDIR);
	// The instance's socket needs a folder that can hold one.
	project.env.SIDELIGHT_STATE_DIR = testProject().env.SIDELIGHT_STATE_DIR;
	return project;
}

/**
 * `lib/button` has an error of its own, and `user` imports it by the name that `userOf` is given. The file is renamed
 * and then its folder. Each time the import follows later, and an edit under the new name breaks the user.
 */
async function expectAgreementOverRenames(
	project,
	{end, userOf, fine, breaking, reference, stopsEarlyAt, place = ({path, line}) => `${path}:${line}`},
) {
	const rename = (from, to) => renameSync(project.path(from), project.path(to));
	const answers = new Set();
	async function compare(step) {
		const ours = await answerOf(project, {}, place);
		const theirs = await reference(project, project.root);
		answers.add(`${theirs}`);
		const errors = stopsEarlyAt?.test(step) ? expect.arrayContaining(theirs) : theirs;
		expect.soft(ours, step).toEqual({errors, unchecked: []});
	}
	project.write(`lib/button.${end}`, fine);
	project.write(`user.${end}`, userOf('lib', 'button'));
	await startWatch(project, {ready: 'ready'});
	await compare('at the start');

	for (const [from, to, folder, name] of [
		[`lib/button.${end}`, `lib/Button.${end}`, 'lib', 'Button'],
		['lib', 'Lib', 'Lib', 'Button'],
	]) {
		const steps = {
			'the rename': () => rename(from, to),
			'an edit before the import follows': () => project.write(`${folder}/${name}.${end}`, `\n${fine}`),
			'the import': () => project.write(`user.${end}`, userOf(folder, name)),
			'a break': () => project.write(`${folder}/${name}.${end}`, breaking),
			'its mending': () => project.write(`${folder}/${name}.${end}`, fine),
		};
		for (const [step, take] of Object.entries(steps)) {
			take();
			await compare(`${to}: after ${step}`);
		}
	}
	expect(answers.size).toBeGreaterThan(3);
}

/** TypeScript tells from its own place on disk whether names ignore case, so it is copied and not linked. */
function installTypeScript(project, version) {
	const own = process.env[`SIDELIGHT_TYPESCRIPT_${version}`] ?? join(checkout, 'node_modules/typescript');
	cpSync(own, project.path('node_modules/typescript'), {recursive: true});
	if (version.startsWith('7'))
		cpSync(join(dirname(own), '@typescript'), project.path('node_modules/@typescript'), {recursive: true});
}

describe.skipIf(!CASELESS)('after a rename by case alone', () => {
	test.for([
		['7 of the bundled version', 'tracked'],
		['7 of the bundled version', 'ignored'],
		['7', 'tracked'],
		['6', 'tracked'],
		['5', 'tracked'],
		['5', 'ignored'],
	])('TypeScript %s agrees with tsc on %s files', LIMIT, async ([version, kind], context) => {
		need(context, `TypeScript ${version}`, version.length > 1 || !!process.env[`SIDELIGHT_TYPESCRIPT_${version}`]);
		const project = caselessProject('typescript', {
			'tsconfig.json': tsconfig({lib: ['es5']}, {include: ['**/*']}),
		});
		if (kind === 'ignored') project.write('.gitignore', 'node_modules\n[lL]ib\n');
		installTypeScript(project, version);
		const wrong = 'export const wrong: number = "";\n';
		await expectAgreementOverRenames(project, {
			end: 'ts',
			userOf: (folder, name) => `import {n} from './${folder}/${name}';\nexport const copy: number = n;\n`,
			fine: `export const n = 1;\n${wrong}`,
			breaking: `export const n = "";\n${wrong}`,
			reference: tsc,
		});
	});

	test('pyright agrees with its command', LIMIT, async context => {
		need(context, 'pyright-langserver');
		const project = caselessProject('pyright', {'pyrightconfig.json': '{}'});
		// pyright tells from its temporary folder whether names ignore case.
		project.env.TMPDIR = CASELESS;
		await expectAgreementOverRenames(project, {
			end: 'py',
			userOf: (folder, name) => `from ${folder}.${name} import n\ncopy: int = n\n`,
			fine: 'n = 1\nwrong: int = ""\n',
			breaking: 'n = ""\nwrong: int = ""\n',
			reference: () => pyright(project, project.root, 'python3'),
		});
	});

	test('gopls agrees with go', LIMIT, async context => {
		need(context, 'gopls');
		const project = caselessProject('gopls', {'go.mod': 'module shop\n\ngo 1.21\n'});
		await expectAgreementOverRenames(project, {
			end: 'go',
			userOf: folder => `package shop\n\nimport lib "shop/${folder}"\n\nvar Copy int = lib.N\n`,
			fine: 'package lib\n\nvar N = 1\nvar Wrong int = ""\n',
			breaking: 'package lib\n\nvar N = ""\n',
			reference: go,
			// go builds only one of two packages whose names differ by case, and gives their collision no place.
			stopsEarlyAt: /^Lib: after (the rename|an edit before)/,
		});
	});

	test('ESLint with types agrees with its command', LIMIT, async context => {
		needPackages(context, 'web');
		const project = caselessProject('eslint', {
			'package.json': '{"type": "module"}',
			'tsconfig.json': tsconfig({lib: ['es2015']}, {include: ['**/*.ts']}),
			'eslint.config.js': `import ts from 'typescript-eslint';
export default [ts.configs.base, {files: ['**/*.ts'], languageOptions: {parserOptions: {projectService: true}},
	rules: {'no-debugger': 2, '@typescript-eslint/no-floating-promises': 2}}];\n`,
		});
		linkPackages(project, 'web');
		await expectAgreementOverRenames(project, {
			end: 'ts',
			userOf: (folder, name) => `import {save} from './${folder}/${name}';\nsave();\n`,
			fine: 'export function save() {}\ndebugger;\n',
			breaking: 'export async function save() {}\ndebugger;\n',
			reference: eslint('.'),
			place: placeOf,
		});
	});
});
