/** pre-commit's hooks, as they run on all files. */
import {relative} from 'node:path';
import {asText, type Fields} from '../../../system/fields.js';
import {shellWord} from '../../../system/shell-word.js';
import {stringsIn, tablesIn} from '../../files/config-text.js';
import type {ProjectFiles} from '../../files/project-files.js';
import {yamlTable} from '../../files/yaml-table.js';
import type {TaskReader} from './reader.js';

/** What the hooks that tools publish run, since their definitions lie in other repositories. */
const ENTRIES: Record<string, string> = {
	ruff: 'ruff check',
	'ruff-check': 'ruff check',
	'biome-check': 'biome check',
	'biome-ci': 'biome ci',
	'biome-lint': 'biome lint',
	'go-vet': 'go vet',
};
const MYPY_DEFAULTS = ['--ignore-missing-imports', '--scripts-are-modules'];
const PYTHON_TOOL = /\b(mypy|pyright|ruff|ty)\b/;

/** Python's syntax, as far as JavaScript shares it. */
function patternOf(written: unknown): RegExp | undefined {
	const text = asText(written)?.trim();
	if (!text) return undefined;
	try {
		return new RegExp(text.startsWith('(?x)') ? text.slice(4).replace(/#.*|\s/g, '') : text);
	} catch (error) {
		if (error instanceof SyntaxError) return undefined;
		throw error;
	}
}

/** Undefined when the hook takes every Python file. */
function pythonFilesFor(settings: Fields[], files: ProjectFiles, folder: string): string[] | undefined {
	const all = files
		.withExtensions(['.py', '.pyi'])
		.map(path => relative(files.absolute(folder), files.absolute(path)));
	let taken = all;
	for (const {files: wanted, exclude} of settings) {
		const isWanted = patternOf(wanted);
		const isExcluded = patternOf(exclude);
		taken = taken.filter(path => (isWanted?.test(path) ?? true) && !isExcluded?.test(path));
	}
	return taken.length === all.length ? undefined : taken.sort();
}

export const preCommit: TaskReader = (text, files, folder) => {
	const config = yamlTable(text);
	const hooks = tablesIn(config.repos).flatMap(({hooks: listed}) => tablesIn(listed));
	return hooks.map(hook => {
		const name = `${hook.id}`;
		const entry = asText(hook.entry)?.trim() ?? ENTRIES[name] ?? shellWord(name);
		const args = stringsIn(hook.args ?? (name === 'mypy' && !hook.entry ? MYPY_DEFAULTS : []));
		const line = [entry, ...args.map(shellWord)].join(' ');
		if (hook.pass_filenames === false) return {name, script: line};
		const paths = (PYTHON_TOOL.test(entry) && pythonFilesFor([config, hook], files, folder)) || [];
		return {name, script: `${line} ${paths.map(shellWord).join(' ')} $(git ls-files)`};
	});
};
