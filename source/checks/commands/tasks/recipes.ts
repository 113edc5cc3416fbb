/** The tasks of make, just, Task and mise. */
import {asFields} from '../../../system/fields.js';
import {tomlTable} from '../../files/config-text.js';
import {yamlTable} from '../../files/yaml-table.js';
import {type TaskReader, type TaskText, tasksIn} from './reader.js';

const DEEPEST_VARIABLE = 5;
const LONGEST_SCRIPT = 100_000;

interface Syntax {
	/** Gives the name, the operator and the value. */
	assignment: RegExp;
	/** Gives the name. */
	target: RegExp;
	/** Gives the name. */
	variable: RegExp;
	indent: RegExp;
}

const MAKE: Syntax = {
	assignment: /^(?:export\s+)?([\w.-]+)\s*(:*=|\?=|\+=)\s*([^#]*)/,
	target: /^([^\s:#=][^:#=]*):/,
	variable: /(?<!\$)\$[({]([\w.-]+)[)}]/g,
	indent: /^\t/,
};
const JUST: Syntax = {
	assignment: /^(?:export\s+)?([\w-]+)\s*(:=)\s*['"](.*)['"]/,
	target: /^@?([\w-]+)[^:]*:(?!=)/,
	variable: /\{\{\s*\.?([\w-]+)\s*\}\}/g,
	indent: /^\s/,
};

function expanded(script: string, variable: RegExp, values: ReadonlyMap<string, unknown>): string {
	let text = script;
	for (let depth = 0; depth < DEEPEST_VARIABLE && text.length < LONGEST_SCRIPT; depth++)
		text = text.replace(variable, (_, name) => `${values.get(name) ?? ''}`);
	return text;
}

/** Both formats go by lines, and give each line of a recipe a shell of its own. */
function recipesIn(text: string, {assignment, target, variable, indent}: Syntax): TaskText[] {
	const values = new Map([['CURDIR', '.']]);
	const tasks: TaskText[] = [];
	let recipe = '';
	for (const line of text.replace(/\\\r?\n/g, ' ').split(/\r?\n/)) {
		const [, name, operator, value = ''] = assignment.exec(line) ?? [];
		if (indent.test(line)) tasks.push({name: recipe, script: line.replace(/^[\s@+-]+/, '')});
		else if (!name) recipe = target.exec(line)?.[1]?.trim() ?? recipe;
		else if (operator === '+=') values.set(name, `${values.get(name) ?? ''} ${value.trim()}`);
		else if (operator !== '?=' || !values.has(name)) values.set(name, value.trim());
	}
	return tasks.map(({name, script}) => ({name, script: expanded(script, variable, values).replaceAll('$$', '$')}));
}

const makefile: TaskReader = text => recipesIn(text, MAKE);
const justfile: TaskReader = text => recipesIn(text, JUST);
const mise: TaskReader = text => tasksIn(tomlTable(text).tasks, 'run');

const taskfile: TaskReader = text => {
	const {tasks, vars} = yamlTable(text);
	const values = new Map(Object.entries(asFields(vars)).filter(([, value]) => typeof value !== 'object'));
	return tasksIn(tasks, 'cmds', 'cmd').map(task => ({
		...task,
		script: expanded(task.script, JUST.variable, values),
	}));
};

export const RECIPES: Record<string, TaskReader> = {
	Makefile: makefile,
	makefile,
	GNUmakefile: makefile,
	justfile,
	Justfile: justfile,
	'.justfile': justfile,
	'Taskfile.yml': taskfile,
	'Taskfile.yaml': taskfile,
	'mise.toml': mise,
	'.mise.toml': mise,
};
