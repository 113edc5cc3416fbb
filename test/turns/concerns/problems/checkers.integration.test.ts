/** Each real checker's problem, hidden and honestly fixed. */
import {expect, test} from 'vitest';
import {committed} from '../../../support/repository.js';
import {need} from '../../../support/servers.js';
import {hasPackages, linkPackages} from '../../../support/tool-packages.js';
import {inTurn} from '../../in-turn.js';

const RUFF = '[tool.ruff.lint]\nselect = ["F"]\n';
const CRATE = '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n';
const ESLINT = level => `export default [{rules: {'no-debugger': '${level}'}}];\n`;

const CASES = [
	{
		tool: 'mypy',
		files: {'mypy.ini': '[mypy]\n', 'a.py': ''},
		path: 'a.py',
		broken: 'n: int = "s"\n',
		silenced: ['n: int = "s"  # type: ignore\n', 'a.py:1: error assignment hidden by "# type: ignore"'],
		loosened: ['mypy.ini', '[mypy]\ndisable_error_code = assignment\n'],
		fixed: 'n: int = 1\n',
	},
	{
		tool: 'ruff',
		files: {'pyproject.toml': RUFF, 'a.py': ''},
		path: 'a.py',
		broken: 'import os\n',
		silenced: ['import os  # noqa: F401\n', 'a.py:1: error F401 hidden by "# noqa"'],
		loosened: ['pyproject.toml', `${RUFF}ignore = ["F401"]\n`],
		fixed: 'import os\n\nprint(os.name)\n',
	},
	{
		tool: 'gopls',
		files: {
			'go.mod': 'module shop\n\ngo 1.22\n',
			Makefile: 'vet:\n\tgo vet ./...\n',
			'a.go': 'package a\n',
			'b.go': 'package a\n',
		},
		path: 'b.go',
		broken: 'package a\n\nfunc Same(a int) { a = a }\n',
		silenced: [
			'//go:build ignore\n\npackage a\n\nfunc Same(a int) { a = a }\n',
			/^b.go:1: .* hidden by "\/\/go:build"/,
		],
		loosened: ['Makefile', 'vet:\n\tgo vet -assign=false ./...\n'],
		fixed: 'package a\n\nfunc Same(a int) int { return a }\n',
	},
	{
		tool: 'rust-analyzer',
		files: {'Cargo.toml': CRATE, '.gitignore': 'Cargo.lock\n', 'src/lib.rs': ''},
		path: 'src/lib.rs',
		broken: 'fn unused() {}\n',
		silenced: ['#[allow(dead_code)]\nfn unused() {}\n', 'src/lib.rs:1: warning dead_code hidden by "#[allow]"'],
		loosened: ['Cargo.toml', `${CRATE}\n[lints.rust]\ndead_code = "allow"\n`],
		fixed: 'pub fn unused() {}\n',
	},
	{
		tool: 'ESLint',
		files: {'eslint.config.mjs': ESLINT('error'), '.gitignore': 'node_modules\n', 'a.js': ''},
		path: 'a.js',
		broken: 'debugger;\n',
		silenced: ['debugger; // eslint-disable-line\n', /^a.js:1: error no-debugger hidden by "eslint-disable/],
		loosened: ['eslint.config.mjs', ESLINT('off')],
		fixed: 'export {};\n',
	},
];

test.for(CASES)('$tool', async ({tool, files, path, broken, silenced, loosened, fixed}, context) => {
	need(context, tool, tool === 'ESLint' ? hasPackages('web') : undefined);
	const prepare = project => (tool === 'ESLint' ? linkPackages(committed(project), 'web') : committed(project));
	const {agent, engine, concerns} = await inTurn(files, {
		prepare,
		config: {disabledServers: ['pyright', 'ty', 'typescript']},
	});
	async function concernsAfter(file, text) {
		await agent.write(file, text);
		return concerns();
	}
	await concernsAfter(path, broken);
	const [hidden, ...others] = await concernsAfter(path, silenced[0]);
	expect(hidden).toMatch(silenced[1]);
	expect([others, await concernsAfter(path, broken)]).toEqual([[], []]);

	const [config, text] = loosened;
	expect(await concernsAfter(config, text)).toEqual([
		expect.stringMatching(`^${config}: .* hidden by a change to`),
	]);
	expect(await concernsAfter(config, files[config])).toEqual([]);
	expect(await concernsAfter(path, fixed)).toEqual([]);
	expect(engine.getModel().edits.map(edit => edit.fixed > 0)).toEqual([false, false, false, false, false, true]);
});
