/** The tasks of JavaScript's tools. */
import {asFields, asList, asText, type Fields} from '../../../system/fields.js';
import {shellWord} from '../../../system/shell-word.js';
import {jsonTable, stringsIn, tableAt} from '../../files/config-text.js';
import type {ProjectFiles} from '../../files/project-files.js';
import {nearestFile, type TaskReader, type TaskText, tasksIn} from './reader.js';

const LINTS_WITH_ESLINT = /^@(nx|nrwl|angular-eslint)\/(eslint|linter|builder):(lint|eslint)$/;
const FLAT_CONFIGS = ['js', 'mjs', 'cjs', 'ts'].map(end => `eslint.config.${end}`);
const ESLINT_FLAGS: Record<string, string> = {
	eslintConfig: '--config',
	maxWarnings: '--max-warnings',
	ignorePath: '--ignore-path',
	rulesdir: '--rulesdir',
};

/** The command line that does what Nx's and Angular's builders for ESLint do. */
function eslintLine(given: Fields, ownConfig: string | undefined): string {
	const options: Fields = {eslintConfig: ownConfig, ...given};
	const flags = Object.entries(ESLINT_FLAGS).flatMap(([option, flag]) =>
		[options[option] ?? []].flat().map(value => `${flag}=${value}`),
	);
	const patterns = stringsIn(options.lintFilePatterns ?? '{projectRoot}');
	return ['eslint', ...flags, ...(options.quiet ? ['--quiet'] : []), ...patterns].map(shellWord).join(' ');
}

interface Workspace {
	/** Its absolute folder, where targets run. */
	top: string;
	/** The project's folder within it. */
	root: string;
	defaults?: Fields;
	/** The project's flat config, which the builders prefer to the workspace's. */
	eslintConfig: string | undefined;
}

function workspaceAt(files: ProjectFiles, top: string, root: string): Workspace {
	const configs = root ? FLAT_CONFIGS.map(name => `${root}/${name}`) : [];
	return {top, root, eslintConfig: configs.find(path => files.has(files.relative(`${top}/${path}`)))};
}

function targetTasks(targets: unknown, {top, root, defaults, eslintConfig}: Workspace): TaskText[] {
	return Object.entries(asFields(targets)).map(([name, value]) => {
		const target = {...tableAt(defaults, name), ...asFields(value)};
		const executor = `${target.executor ?? target.builder}`;
		const options = {
			...(tableAt(defaults, executor, 'options') ?? tableAt(defaults, name, 'options')),
			...asFields(target.options),
		};
		const listed = asList(options.commands).map(each => asFields(each).command ?? each);
		const lines = LINTS_WITH_ESLINT.test(executor)
			? [eslintLine(options, eslintConfig)]
			: stringsIn([target.command, options.command, ...listed]);
		const placed = (text: string) =>
			text.replaceAll('{projectRoot}', root || '.').replaceAll('{workspaceRoot}', top);
		const cwd = placed(asText(options.cwd) ?? '.');
		return {name, script: placed(lines.join('\n')), folder: cwd.startsWith('/') ? cwd : `${top}/${cwd}`};
	});
}

function nxTasks(targets: unknown, files: ProjectFiles, folder: string): TaskText[] {
	const top = nearestFile(files, folder, 'nx.json');
	if (top === undefined) return [];
	const {targetDefaults, plugins} = jsonTable(files.text(top, 'nx.json'));
	const workspace = workspaceAt(files, top, files.absolute(folder).slice(top.length + 1));
	const written = targetTasks(targets, {...workspace, defaults: asFields(targetDefaults)});
	// This plugin gives each project a target that is written nowhere.
	const infersLint = asList(plugins).some(each => (asFields(each).plugin ?? each) === '@nx/eslint/plugin');
	const hasOwnLint = written.some(({name, script}) => name === 'lint' && script);
	return infersLint && workspace.root && !hasOwnLint
		? [...written, {name: 'lint', script: 'eslint .', file: `${top}/nx.json`}]
		: written;
}

const packageJson: TaskReader = (text, files, folder) => {
	const {scripts, wireit, nx} = jsonTable(text);
	return [...tasksIn(scripts), ...tasksIn(wireit, 'command'), ...nxTasks(asFields(nx).targets, files, folder)];
};

const angularJson: TaskReader = (text, files, folder) =>
	Object.values(asFields(jsonTable(text).projects)).flatMap(project => {
		const {architect, targets, root} = asFields(project);
		return targetTasks(architect ?? targets, workspaceAt(files, files.absolute(folder), asText(root) ?? ''));
	});

const denoJson: TaskReader = text => tasksIn(jsonTable(text).tasks, 'command');

export const PACKAGE_TASKS: Record<string, TaskReader> = {
	'package.json': packageJson,
	'project.json': (text, files, folder) => nxTasks(jsonTable(text).targets, files, folder),
	'angular.json': angularJson,
	'deno.json': denoJson,
	'deno.jsonc': denoJson,
};
