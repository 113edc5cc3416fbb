/** The files in which a project calls its checkers. */
import {forEachChild, parse, type SyntaxNode} from 'unbash';
import {jsonTable, stringsIn, tablesIn, tomlTable} from '../../../checks/files/config-text.js';
import {yamlTable} from '../../../checks/files/yaml-table.js';
import {asFields} from '../../../system/fields.js';
import {
	anyChange,
	type ConfigFormat,
	harmless,
	ignoreFile,
	joinedStrictness,
	type Policy,
	programFile,
	wholeText,
} from './format.js';

const CHECKER =
	/\b(tsc|tsgo|svelte-check|astro check|ngc|(ng|next|nest|nuxt) (build|typecheck)|deno (check|lint)|(es|ox)lint|biome|mypy|pyright|ruff|ty check|go vet|cargo (check|clippy)|lint|type-?check|MYPYPATH|GOFLAGS|RUSTFLAGS)\b|\s-(tags|vet)\b/i;
/** The words of a call that checks all there is. */
const PLAIN_WORD = /^([a-z-]+[a-z]|[\w-]+:[\w:-]+|\.|\.\/\.\.\.|--noEmit|--fix|--write|--strict)$/;
const NARROWING_FLAG = /^-(?!-(noEmit|fix|write|strict)$)/;

const callsChecker = (text: string) => CHECKER.test(text);

function commandsIn(script: string): string[] {
	const commands: string[] = [];
	const waiting: SyntaxNode[] = [parse(script)];
	for (let node = waiting.pop(); node; node = waiting.pop()) {
		if (node.type === 'Command') commands.push(script.slice(node.pos, node.end).replace(/\s+/g, ' ').trim());
		else forEachChild(node, child => void waiting.push(child));
	}
	return commands;
}

/** A call that goes or changes counts, and a new one only if its arguments can narrow the check. */
function calls(commands: readonly string[]) {
	const own = commands.filter(callsChecker);
	const isPlain = (call: string) =>
		call.split(' ').every(word => PLAIN_WORD.test(word) && !NARROWING_FLAG.test(word));
	return {demands: own.map(call => [call]), allowances: own.filter(call => !isPlain(call))};
}

/** A line for the shell, a list of those, or a table that describes a task. */
export const checkerScript: Policy = value => {
	const {run, cmd, cmds, command, shell, dir, cwd, env} = asFields(value);
	const scripts = [run ?? cmd ?? cmds ?? command ?? shell ?? value].flat();
	if (scripts.some(each => typeof each !== 'string')) {
		const described = anyChange(value);
		return described.allowances.some(callsChecker) ? described : harmless(value);
	}
	const own = calls(stringsIn(scripts).flatMap(commandsIn));
	const places = own.demands.length > 0 ? [dir, cwd, env].filter(Boolean) : [];
	return joinedStrictness([own, ...places.map(anyChange)]);
};

/** The lines that call a checker, and those that set the variables which they use. */
const recipes: Policy = text => {
	const lines = `${text}`
		.replaceAll('\\\n', ' ')
		.split('\n')
		.map(line => line.replace(/\s+/g, ' ').trim());
	const own = lines.filter(line => callsChecker(line) && !/^(#|\.PHONY|@?echo |[\w -]+:( |$))/.test(line));
	const variables = new Set(own.flatMap(line => line.match(/(?<=\$[({]|\{\{ ?)\w+/g) ?? []));
	const settings = lines.filter(line => variables.has(/^(?:export )?(\w+) ?[:?+]*=/.exec(line)?.[1] ?? ''));
	const {demands, allowances} = calls(own.map(line => line.replace(/^@/, '')));
	return {demands: [...demands, ...settings.map(line => [line])], allowances};
};

/** Hooks by their ids, without the versions of their repositories. */
function preCommitHooks(text: string) {
	const {repos, files, exclude} = yamlTable(text);
	const hooks = tablesIn(repos).flatMap(repo => tablesIn(repo.hooks));
	const settings = hooks.map(({additional_dependencies: _packages, name: _name, ...hook}) => [`${hook.id}`, hook]);
	return {files, exclude, hooks: Object.fromEntries(settings)};
}

const taskFile = (file: RegExp, read: ConfigFormat['read'], tasks: RegExp, other = /^$/): ConfigFormat => ({
	file,
	read,
	policies: [
		[tasks, checkerScript],
		[other, anyChange],
		[/\./, harmless],
		[/^(?!(tasks|scripts|targets|targetDefaults|hooks|env|vars)$)/, harmless],
	],
	isShared: true,
});

export const SCRIPT_CONFIGS: readonly ConfigFormat[] = [
	ignoreFile(/(^|\/)\.(git)?ignore$/),
	{file: /(^|\/)((GNU)?[Mm]akefile|\.?[Jj]ustfile)$/, read: wholeText, policies: [[/^/, recipes]], isShared: true},
	programFile(/(^|\/)scripts?\/(lint|check|type-?check|test)(\.sh)?$/),
	taskFile(/(^|\/)Taskfile\.ya?ml$/, yamlTable, /^tasks\./, /^vars\./),
	taskFile(
		/(^|\/)(\.?mise\.toml|pixi\.toml|Pipfile|tox\.toml)$/,
		tomlTable,
		/^(tasks|scripts|env)\.|^env_run_base/,
	),
	taskFile(/(^|\/)(project|nx)\.json$/, jsonTable, /^(targets|targetDefaults)\.|^plugins$/, /\.build$/),
	taskFile(/(^|\/)\.pre-commit-config\.yaml$/, preCommitHooks, /^hooks\./, /^(files|exclude)$/),
];
