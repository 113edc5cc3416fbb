/** Checkers that a project may configure and that sidelight does not run, for `doctor` to name. */

import type {ProjectFiles} from '../checks/files/project-files.js';
import {parentOf} from '../system/paths.js';

interface OtherChecker {
	name: string;
	configs: string[];
	/** Shared files, and what marks its section in them. */
	sections?: Record<string, RegExp>;
	/** A language server that gives its results, with the extensions to give it. */
	server?: {command: string; extensions: string};
}

const withEnds = (stem: string, ends: string) => ends.split(' ').map(end => `${stem}.${end}`);
const inPython = (name: string) => ({
	'pyproject.toml': new RegExp(`^\\[tool\\.${name}[.\\]]`, 'm'),
	'setup.cfg': new RegExp(`^\\[${name}[-.\\]]`, 'm'),
	'tox.ini': new RegExp(`^\\[${name}\\]`, 'm'),
});
const inScripts = (name: string) => ({'package.json': new RegExp(`": "([^"]*[&;] *)?${name}[" ]`)});

const CHECKERS: OtherChecker[] = [
	{name: "Angular's template check", configs: ['angular.json']},
	{name: 'Flow', configs: ['.flowconfig'], server: {command: 'flow lsp', extensions: 'js,jsx'}},
	{name: 'Glint', configs: [], sections: inScripts('(glint|ember-tsc)')},
	{name: 'XO', configs: withEnds('xo.config', 'js ts mjs cjs'), sections: inScripts('xo')},
	{name: 'standard', configs: [], sections: inScripts('(ts-)?standard')},
	{name: 'TSLint', configs: ['tslint.json']},
	{name: 'Knip', configs: withEnds('knip', 'json jsonc ts js config.ts config.js'), sections: inScripts('knip')},
	{name: 'deno lint', configs: [], sections: {'deno.json': /"lint"/, 'deno.jsonc': /"lint"/}},
	{
		name: 'Stylelint',
		configs: [
			'.stylelintrc',
			...withEnds('.stylelintrc', 'json yml yaml js cjs mjs'),
			...withEnds('stylelint.config', 'js cjs mjs ts'),
		],
		sections: inScripts('stylelint'),
	},
	{
		name: 'markdownlint',
		configs: ['.markdownlint', '.markdownlint-cli2'].flatMap(stem => withEnds(stem, 'json jsonc yaml yml')),
	},
	{name: 'mypy', configs: ['mypy.ini', '.mypy.ini'], sections: inPython('mypy')},
	{
		name: 'basedpyright',
		configs: [],
		sections: inPython('basedpyright'),
		server: {command: 'basedpyright-langserver --stdio', extensions: 'py'},
	},
	{
		name: 'Pyrefly',
		configs: ['pyrefly.toml'],
		sections: inPython('pyrefly'),
		server: {command: 'pyrefly lsp', extensions: 'py'},
	},
	{name: 'Flake8', configs: ['.flake8'], sections: inPython('flake8')},
	{name: 'Pylint', configs: ['.pylintrc', 'pylintrc'], sections: inPython('pylint')},
	{name: 'golangci-lint', configs: withEnds('.golangci', 'yml yaml toml json')},
	{name: 'Staticcheck', configs: ['staticcheck.conf']},
	{
		name: 'Clippy',
		configs: ['clippy.toml', '.clippy.toml'],
		sections: {'Cargo.toml': /^\[(workspace\.)?lints\.clippy\]/m},
	},
	{name: 'RuboCop', configs: ['.rubocop.yml'], server: {command: 'rubocop --lsp', extensions: 'rb'}},
	{name: 'PHPStan', configs: ['phpstan.neon', 'phpstan.neon.dist', 'phpstan.dist.neon']},
	{name: 'ShellCheck', configs: ['.shellcheckrc']},
];

/** Each checker that the project configures, with its outermost config. */
export function otherCheckers(files: ProjectFiles) {
	return CHECKERS.flatMap(({name, configs, sections = {}, server}) => {
		const shared = Object.entries(sections).flatMap(([file, mark]) =>
			files.named([file]).filter(path => mark.test(files.text(path))),
		);
		const [config] = [...files.named(configs), ...shared].sort((a, b) => parentOf(a).length - parentOf(b).length);
		return config === undefined ? [] : [{name, config, server}];
	});
}
