import {expect, test} from 'vitest';
import {startServers} from '../../support/servers.js';

const NO_SERVERS = ['typescript', 'pyright', 'ty', 'ruff', 'mypy', 'rust-analyzer'];

async function reasonsAfter(files, edits, disabled = []) {
	const {servers, edit} = startServers(files, {disabled: [...NO_SERVERS, ...disabled]});
	await servers.whenChecked(edit(edits));
	return servers
		.unchecked()
		.filter(({incomplete}) => incomplete)
		.map(({reason}) => reason.split(',')[0]);
}

test.for([
	['stylelint', 'web/.stylelintrc', '{}', 'web/a.css'],
	['knip', 'package.json', '{"scripts": {"lint": "pnpm exec knip --strict"}}', 'src/a.ts'],
	['flake8', 'setup.cfg', '\ufeff[flake8]\r\nmax-line-length = 100\r\n', 'a.py'],
	['pylint', 'pyproject.toml', '[tool.pylint.main]\njobs = 2\n', 'a.py'],
	['clippy', 'Makefile', 'lint:\n\tcargo +stable clippy\n', 'src/a.rs'],
])('%s is not run, so only an edit to its files is incomplete', async ([name, config, text, source]) => {
	const files = {[config]: text};
	expect(await reasonsAfter(files, {'notes.txt': 'a'})).toEqual([]);
	expect(await reasonsAfter(files, {[source]: '\n'})).toEqual([`${name} is set up in ${config}`]);
	expect(await reasonsAfter(files, {[source]: '\n'}, [name])).toEqual([]);
});

test('a checker counts only below its config, and from the moment that it is set up', async () => {
	expect(await reasonsAfter({'web/.stylelintrc': '{}'}, {'docs/a.css': '\n'})).toEqual([]);
	expect(await reasonsAfter({}, {'a.css': '\n', '.stylelintrc': '{}'})).toEqual([
		'stylelint is set up in .stylelintrc',
	]);
});

test('an edit to a shell script that a task runs is noticed', async () => {
	const files = {Makefile: 'lint:\n\t./ci.sh\n', 'ci.sh': 'true\n'};
	expect(await reasonsAfter(files, {'a.py': '\n', 'ci.sh': 'flake8\n'})).toEqual(['flake8 is set up in Makefile']);
});
