/** Checkers that a project may set up and that sidelight does not run. */
import {basename} from 'node:path';
import {projectCalls} from '../checks/commands/project-calls.js';
import {iniSections, jsonTable, tableAt, tomlTable} from '../checks/files/config-text.js';
import type {ProjectFiles} from '../checks/files/project-files.js';
import type {UnrunChecker} from '../checks/servers/types.js';
import type {CustomServer} from '../model/config.js';
import {groupBy} from '../system/collections.js';
import {parentOf} from '../system/paths.js';

interface OtherChecker {
	/** As `disabledServers` names it. */
	name: string;
	extensions: string;
	configs?: string[];
	/** Shared files, and the keys that lead to its section in them. */
	sections?: Record<string, string[]>;
	/** How scripts call it, if not by its name. */
	commands?: string[];
	/** A language server that gives its results. */
	server?: string;
}

const SCRIPTS = 'js,jsx,mjs,cjs,ts,tsx,mts,cts';
const withEnds = (stem: string, ends: string) => ends.split(' ').map(end => `${stem}.${end}`);
const forPython = (name: string, ...configs: string[]): OtherChecker => ({
	name,
	extensions: 'py,pyi',
	configs,
	sections: {'pyproject.toml': ['tool', name], 'setup.cfg': [name], 'tox.ini': [name]},
});

const CHECKERS: OtherChecker[] = [
	{name: 'flow', extensions: 'js,jsx', configs: ['.flowconfig'], server: 'flow lsp'},
	{name: 'glint', extensions: 'gts,gjs,hbs,ts', commands: ['glint', 'ember-tsc']},
	{name: 'xo', extensions: SCRIPTS, configs: withEnds('xo.config', 'js ts mjs cjs')},
	{name: 'standard', extensions: SCRIPTS, commands: ['standard', 'ts-standard']},
	{name: 'tslint', extensions: 'ts,tsx', configs: ['tslint.json']},
	{name: 'knip', extensions: SCRIPTS, configs: withEnds('knip', 'json jsonc ts js config.ts config.js')},
	{
		name: 'deno-lint',
		extensions: SCRIPTS,
		commands: ['deno lint'],
		sections: {'deno.json': ['lint'], 'deno.jsonc': ['lint']},
	},
	{
		name: 'stylelint',
		extensions: 'css,scss,sass,less',
		configs: [
			'.stylelintrc',
			...withEnds('.stylelintrc', 'json yml yaml js cjs mjs'),
			...withEnds('stylelint.config', 'js cjs mjs ts'),
		],
		sections: {'package.json': ['stylelint']},
	},
	{
		name: 'markdownlint',
		extensions: 'md',
		configs: ['.markdownlint', '.markdownlint-cli2'].flatMap(stem => withEnds(stem, 'json jsonc yaml yml')),
		commands: ['markdownlint', 'markdownlint-cli2'],
	},
	{...forPython('basedpyright'), server: 'basedpyright-langserver --stdio'},
	{...forPython('pyrefly', 'pyrefly.toml'), server: 'pyrefly lsp'},
	{name: 'verifytypes', extensions: 'py,pyi', commands: ['pyright --verifytypes']},
	forPython('flake8', '.flake8'),
	forPython('pylint', '.pylintrc', 'pylintrc'),
	{name: 'golangci-lint', extensions: 'go', configs: withEnds('.golangci', 'yml yaml toml json')},
	{name: 'staticcheck', extensions: 'go', configs: ['staticcheck.conf']},
	{
		name: 'clippy',
		extensions: 'rs',
		configs: ['clippy.toml', '.clippy.toml'],
		sections: {'Cargo.toml': ['lints', 'clippy']},
		commands: ['cargo clippy'],
	},
	{name: 'rubocop', extensions: 'rb', configs: ['.rubocop.yml'], server: 'rubocop --lsp'},
	{name: 'phpstan', extensions: 'php', configs: ['phpstan.neon', 'phpstan.neon.dist', 'phpstan.dist.neon']},
	{name: 'shellcheck', extensions: 'sh,bash', configs: ['.shellcheckrc']},
];

export const OTHER_CHECKER_NAMES = CHECKERS.map(({name}) => name);
export const OTHER_CHECKER_CONFIGS = CHECKERS.flatMap(({configs = [], sections = {}}) => [
	...configs,
	...Object.keys(sections),
]);

function hasSection(files: ProjectFiles, path: string, keys: string[]): boolean {
	const text = files.text(path);
	if (/\.(ini|cfg)$/.test(path)) return [...iniSections(text).keys()].some(name => name.split('.')[0] === keys[0]);
	const table = path.endsWith('.toml') ? tomlTable(text) : jsonTable(text);
	// Cargo has the same sections for a whole workspace.
	return !!(tableAt(table, ...keys) ?? tableAt(table, 'workspace', ...keys));
}

function placesOf(files: ProjectFiles, {name, configs = [], sections = {}, commands = [name]}: OtherChecker) {
	const shared = Object.entries(sections).flatMap(([file, keys]) =>
		files.named([file]).filter(path => hasSection(files, path, keys)),
	);
	const calls = commands.flatMap(command => {
		const [program = '', verb] = command.split(' ');
		return projectCalls(files, program).filter(({args}) => !verb || args.some(word => word.split('=')[0] === verb));
	});
	const configured = [...files.named(configs), ...shared].map(file => ({file, folder: parentOf(file)}));
	return [...configured, ...calls.map(({file, folder}) => ({file, folder}))];
}

/** One for each folder in which a checker is set up, outermost first. `servers` are the user's own. */
export function otherCheckers(
	files: ProjectFiles,
	servers: readonly CustomServer[],
	disabled: readonly string[],
): (UnrunChecker & Pick<OtherChecker, 'server'>)[] {
	const running = servers.map(({command}) => basename(command[0] ?? ''));
	const unrun = CHECKERS.filter(
		({name, server = ''}) => !disabled.includes(name) && !running.includes(server.split(' ')[0] || '/'),
	);
	return unrun.flatMap(checker => {
		const {name, server, extensions} = checker;
		const places = placesOf(files, checker).sort((a, b) => a.folder.length - b.folder.length);
		return Array.from(
			groupBy(places, ({folder}) => folder),
			([folder, [first]]) => ({
				name,
				server,
				folder,
				file: first?.file ?? '',
				extensions: extensions.split(',').map(end => `.${end}`),
			}),
		);
	});
}
