import {existsSync, mkdirSync, readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {stripComments} from 'jsonc-parser';
import {expect, test} from 'vitest';
import {sidelight} from '../support/command.js';
import {testProject} from '../support/project.js';
import {treeOf} from '../support/recorder.js';
import {addWorktree, committed, git} from '../support/repository.js';
import {writeFiles} from '../support/scratch.js';

const FILES = {
	claude: '.claude/settings.local.json',
	codex: '.codex/hooks.json',
	gemini: '.gemini/settings.json',
	opencode: '.opencode/plugins/sidelight.js',
};
const ALL = Object.keys(FILES).flatMap(name => ['--for', name]);
const hooked = project => Object.keys(FILES).filter(name => existsSync(project.path(FILES[name])));
const repository = (files = {'a.txt': ''}) => committed(testProject(files));

test('a plain init covers the clients that are on PATH or have been used', async () => {
	const project = repository();
	const programs = join(project.base, 'bin');
	mkdirSync(programs);
	writeFileSync(join(programs, 'codex'), '', {mode: 0o755});
	writeFiles(project.env.XDG_CONFIG_HOME, {'opencode/opencode.json': '{}'});
	await sidelight(project, ['init'], {env: {PATH: `${programs}:/usr/bin:/bin`}});
	expect(hooked(project)).toEqual(['claude', 'codex', 'opencode']);
});

test('every worktree gets what it needs, git shows nothing, and --remove leaves nothing', async () => {
	const project = repository();
	const tree = addWorktree(project, 'a', '../a');
	const before = [project, tree].map(({root}) => treeOf(root));
	const excluded = project.read('.git/info/exclude');
	expect(await sidelight(project, ['init', ...ALL])).toMatchObject({code: 0});
	expect([hooked(project), hooked(tree)]).toEqual([Object.keys(FILES), ['codex', 'gemini', 'opencode']]);
	expect([project, tree].map(each => git(each, 'status', '--short'))).toEqual(['', '']);
	expect((await sidelight(project, ['init', ...ALL])).stdout).not.toContain('Added');

	await sidelight(tree, ['init', '--remove']);
	expect([project, tree].map(({root}) => treeOf(root))).toEqual(before);
	expect(project.read('.git/info/exclude')).toBe(`${excluded}# sidelight's hooks\n/${FILES.claude}\n`);
});

test("--global uses each client's own folder, wherever its variable puts that", async () => {
	const project = repository();
	const env = {CODEX_HOME: join(project.base, 'x'), GEMINI_CLI_HOME: join(project.base, 'g')};
	const places = ['x/hooks.json', 'g/.gemini/settings.json', 'home/.config/opencode/plugins/sidelight.js'];
	const present = () => places.filter(place => existsSync(join(project.base, place)));
	await sidelight(project, ['init', '--global', ...ALL], {env});
	expect([present(), hooked(project)]).toEqual([places, []]);
	await sidelight(project, ['init', '--global', '--remove'], {env});
	expect(present()).toEqual([]);
});

test.for([
	'// Mine.\n{\n    "theme": "é", // Dark.\n    "hooks": {\n        "enabled": true /* Yes. */\n    }\n}\n',
	'{\r\n\t"hooks": {\r\n\t\t"AfterTool": [\r\n\t\t\t{"hooks": [{"command": "x"}]} // Formats.\r\n\t\t\t// {}\r\n\t\t]\r\n\t}\r\n}',
	'{\n  "hooks": {\n    "AfterTool": [\n      // {"hooks": []}\n    ]\n  }\n}\n',
	'{\n  "hooks": {\n    // None yet.\n  }\n}\n',
	'{"theme": ["a", "b"]}',
	'{} // Empty.\n',
])("Gemini CLI's settings %j come back to the byte", async original => {
	const project = testProject({[FILES.gemini]: original});
	for (const flags of [[], ['--no-start']]) await sidelight(project, ['init', '--for', 'gemini', ...flags]);
	const {hooks} = JSON.parse(stripComments(project.read(FILES.gemini)));
	expect(hooks.AfterTool.at(-1).hooks).toMatchObject([{command: expect.stringContaining('hook --for gemini')}]);
	await sidelight(project, ['init', '--for', 'gemini', '--remove']);
	expect(project.read(FILES.gemini)).toBe(original);
});

test.for(Object.keys(FILES))('a committed file of %s is named and left alone', async name => {
	const project = repository({[FILES[name]]: '{}\n'});
	const {code, stderr} = await sidelight(project, ['init', '--for', name]);
	expect([code, git(project, 'status', '--short', '--ignored')]).toEqual([1, '']);
	expect(stderr).toContain(`${project.path(FILES[name])} is committed`);
	expect(stderr).toContain(name === 'claude' ? 'git rm --cached' : `init --global --for ${name}`);
});

test.for([
	['codex', '{"hooks": '],
	['gemini', '{"a": 1,}'],
	['gemini', '{"hooks": {"AfterTool": null}}'],
	['gemini', '{"hooks": {}, "hooks": {}}'],
	['opencode', 'export const Mine = () => ({});\n'],
])(
	'a file of %s that is not understood is named and left alone, and the others get their hooks',
	async ([name, text]) => {
		const project = testProject({[FILES[name]]: text});
		const {code, stderr} = await sidelight(project, ['init', ...ALL]);
		expect([code, project.read(FILES[name]), hooked(project)]).toEqual([2, text, Object.keys(FILES)]);
		expect(stderr).toContain(`${project.path(FILES[name])} cannot be read`);
	},
);

test('trust is asked of the person and never given, and doctor knows once it has been', async () => {
	const project = repository();
	const {HOME} = project.env;
	const {stderr} = await sidelight(project, ['init', '--for', 'codex', '--for', 'gemini']);
	expect(stderr).toMatch(/trusted them and this folder.*\/hooks.*Trust folder/s);
	expect(['.codex', '.gemini'].filter(name => existsSync(join(HOME, name)))).toEqual([]);

	const faults = async () => (await sidelight(project, ['doctor'])).stdout.match(/(?<=✖ ).*(Gemini|hooksConfig)?/g);
	const trust = rules => writeFiles(HOME, {'.gemini/trustedFolders.json': JSON.stringify(rules)});
	expect(await faults()).toEqual([
		expect.stringContaining('Codex skips'),
		expect.stringContaining('Gemini CLI skips'),
	]);
	trust({[join(project.base, 'other')]: 'TRUST_PARENT'});
	expect(await faults()).toHaveLength(1);
	trust({[project.base]: 'TRUST_FOLDER', [project.root]: 'DO_NOT_TRUST'});
	expect(await faults()).toHaveLength(2);

	writeFiles(HOME, {
		'.gemini/settings.json': '{"hooksConfig": {"disabled": ["sidelight"]}}',
		'.codex/config.toml': '[features]\nhooks = false\n',
	});
	expect(await faults()).toEqual([expect.stringContaining('[features]'), expect.stringContaining('hooksConfig')]);
	expect(readFileSync(join(HOME, '.codex/config.toml'), 'utf8')).not.toContain('trust');
});
