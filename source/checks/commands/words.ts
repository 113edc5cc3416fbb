/** Expands a shell word as far as that needs nothing to be run. */
import {homedir} from 'node:os';
import {dirname} from 'node:path';
import picomatch from 'picomatch';
import type {Command, CommandExpansionPart, ParameterExpansionPart, Word, WordPart} from 'unbash';
import type {ProjectFiles} from '../files/project-files.js';

/** Stands in a word for what only running something would tell. No real word can hold it. */
export const UNKNOWN_WORD = '\0?';
/** The same for a list of the project's files, such as `$(git diff --name-only)` gives. */
export const PICKED_FILES = '\0*';

const LISTS_FILES = /^(git|ls|fd|rg|go|wildcard)$/;
const GLOB = /[*?[]/;

export interface ShellScope {
	files: ProjectFiles;
	/** Relative to the project. */
	folder: string;
	variables: Map<string, string>;
	/** `$1` and on. */
	args: readonly string[];
}

function variableText(name: string, {files, folder, variables, args}: ShellScope): string | undefined {
	if (name === '@' || name === '*') return args.join(' ');
	if (/^[1-9]$/.test(name)) return args[Number(name) - 1];
	if (name === 'PWD') return files.absolute(folder);
	if (name === 'HOME') return homedir();
	// The environment may hold secrets, and a call is shown to people and to agents.
	return variables.get(name) ?? (process.env[name] ? UNKNOWN_WORD : undefined);
}

function parameterText({parameter, operation, prefix}: ParameterExpansionPart, scope: ShellScope): string {
	const value = variableText(parameter, scope) ?? '';
	if (prefix || (operation && operation.type !== 'Default')) return UNKNOWN_WORD;
	if (!operation) return value;
	const other = expandedText(operation.operand, scope);
	if (operation.operator.endsWith('+')) return value && other;
	return value || other;
}

function outputOf({script}: CommandExpansionPart, scope: ShellScope): string {
	let node = script?.commands[0]?.command;
	if (node?.type === 'Pipeline') node = node.commands[0];
	if (node?.type !== 'Command') return UNKNOWN_WORD;
	const words = commandWordsOf(node, scope);
	// A Makefile writes `$(shell find …)`.
	const [program = '', ...args] = words[0] === 'shell' ? words.slice(1) : words;
	if (program === 'pwd') return scope.files.absolute(scope.folder);
	if (program === 'dirname') return dirname(args.at(-1) ?? '');
	if (args.includes('--show-toplevel')) return scope.files.root;
	if (program !== 'find') return LISTS_FILES.test(program) ? PICKED_FILES : UNKNOWN_WORD;
	const firstTest = args.findIndex(word => /^[-(!]/.test(word));
	return (firstTest < 0 ? args : args.slice(0, firstTest)).join(' ');
}

function partText(part: WordPart, scope: ShellScope): string {
	switch (part.type) {
		case 'DoubleQuoted':
		case 'LocaleString':
			return part.parts.map(inner => partText(inner, scope)).join('');
		case 'SimpleExpansion':
			return variableText(part.text.slice(1), scope) ?? '';
		case 'ParameterExpansion':
			return parameterText(part, scope);
		case 'CommandExpansion':
			return outputOf(part, scope);
		case 'ArithmeticExpansion':
		case 'ProcessSubstitution':
			return UNKNOWN_WORD;
		default:
			return 'value' in part ? part.value : part.text;
	}
}

/** As in an assignment: one text, with no splitting and no globs. */
export const expandedText = (word: Word, scope: ShellScope): string =>
	word.parts?.map(part => partText(part, scope)).join('') ?? word.value;

/** As in `sh`, where `**` is no deeper than `*`, and a pattern that matches nothing is passed on. */
function globbed(pattern: string, {files, folder}: ShellScope): string[] {
	let found = [''];
	for (const [index, segment] of pattern.split('/').entries()) {
		const matches = GLOB.test(segment) ? picomatch(segment, {nobrace: true, noglobstar: true}) : undefined;
		const starts = found.map(path => (index > 0 ? `${path}/` : path));
		found = starts.flatMap(start => {
			const names = matches ? files.namesIn(folder, start).filter(name => matches(name)) : [segment];
			return names.sort().map(name => start + name);
		});
	}
	found = found.filter(path => files.exists(folder, path));
	return found.length > 0 ? found : [pattern];
}

export function expandedWords(word: Word, scope: ShellScope): string[] {
	if (/^"\$\{?@\}?"$/.test(word.text)) return [...scope.args];
	const text = expandedText(word, scope);
	if (text.includes(UNKNOWN_WORD)) return [UNKNOWN_WORD + word.text];
	const has = (...types: WordPart['type'][]) => !!word.parts?.some(({type}) => types.includes(type));
	const isSplit = has('SimpleExpansion', 'ParameterExpansion', 'CommandExpansion');
	const fields = isSplit ? (text.match(/\S+/g) ?? []) : [text];
	if (has('Glob')) return fields.flatMap(field => globbed(field, scope));
	const braces = word.parts?.find(({type}) => type === 'BraceExpansion')?.text;
	const choices = braces?.slice(1, -1).split(',');
	return braces && choices ? choices.map(choice => text.replace(braces, () => choice)) : fields;
}

export function commandWordsOf({name, args}: Command, scope: ShellScope): string[] {
	const words = name ? [name, ...args] : [];
	return words.flatMap(word => {
		if (word.type === 'Word') return expandedWords(word, scope);
		return `${word.name}=${word.value.type === 'Word' ? expandedText(word.value, scope) : UNKNOWN_WORD}`;
	});
}
