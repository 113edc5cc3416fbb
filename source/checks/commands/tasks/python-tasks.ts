/** The tasks of Python's tools. */
import {asFields, asList, type Fields} from '../../../system/fields.js';
import {shellWord} from '../../../system/shell-word.js';
import {iniSections, stringsIn, tableAt, tomlTable} from '../../files/config-text.js';
import {type TaskReader, type TaskText, tasksIn} from './reader.js';

/** Fills in the placeholders of tox and hatch. Any other becomes a substitution, and so an unknown word. */
const withDefaults = (script: string): string =>
	script
		.replace(/\{(?:pos)?args(?::([^{}]*))?\}/g, '$1')
		.replace(/\{(toxinidir|tox_root|root)\}/g, '.')
		.replace(/\{env_?python\}/g, 'python')
		.replace(/(?<!\$)\{[\w:[\]-]+\}/g, '$$($&)');

function toxTables(tox: Fields | undefined): TaskText[] {
	const environments = {...tableAt(tox, 'env'), tox: tox?.env_run_base};
	return Object.entries(environments).map(([name, environment]) => {
		const {commands, change_dir: folder} = asFields(environment);
		const wordsOf = (command: unknown) =>
			asList(command).flatMap(word => stringsIn(asFields(word).default ?? word));
		const lines = asList(commands).map(command =>
			wordsOf(command).map(withDefaults).filter(Boolean).map(shellWord).join(' '),
		);
		return {name, script: lines.join('\n'), folder: stringsIn(folder)[0]};
	});
}

const toxIni: TaskReader = text =>
	[...iniSections(text)]
		.filter(([section]) => section.startsWith('testenv'))
		.map(([section, settings]) => ({
			name: section.replace('testenv:', ''),
			// A line may begin with the environments that it is for, or with a sign that it may fail.
			script: withDefaults(settings.get('commands') ?? '').replace(/^([\w!,-]+: +)?(- *)?/gm, ''),
			folder: withDefaults(settings.get('changedir') ?? settings.get('change_dir') ?? '.'),
		}));

const pyproject: TaskReader = (text, files, folder) => {
	const tool = tableAt(tomlTable(text), 'tool');
	const hatch = Object.values(asFields(tableAt(tool, 'hatch', 'envs'))).map(each => asFields(each).scripts);
	const tables = [
		...hatch,
		...['poe', 'taskipy', 'pixi'].map(name => tableAt(tool, name, 'tasks')),
		...['pdm', 'rye'].map(name => tableAt(tool, name, 'scripts')),
	];
	const tasks = tables.flatMap(table => tasksIn(table, 'cmd', 'shell', 'sequence', 'composite', 'chain'));
	return [
		...tasks.map(task => ({...task, script: withDefaults(task.script)})),
		...toxTables(tableAt(tool, 'tox')),
		...toxIni(stringsIn(tableAt(tool, 'tox')?.legacy_tox_ini).join(), files, folder),
	];
};

export const PYTHON_TASKS: Record<string, TaskReader> = {
	'pyproject.toml': pyproject,
	'tox.ini': toxIni,
	'tox.toml': text => toxTables(tomlTable(text)),
	'pixi.toml': text => tasksIn(tomlTable(text).tasks, 'cmd'),
	Pipfile: text => tasksIn(tomlTable(text).scripts),
};
