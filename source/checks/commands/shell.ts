/** Walks shell text, and gives each command that it may run. Every branch is taken, and nothing is run. */
import {type Assignment, type Command, forEachChild, parse, type SyntaxNode} from 'unbash';
import {commandWordsOf, expandedText, expandedWords, type ShellScope, UNKNOWN_WORD} from './words.js';

export interface ShellCommand {
	words: string[];
	/** Relative to the project. */
	folder: string;
	env: Record<string, string>;
}

type Start = Pick<ShellScope, 'files' | 'folder' | 'args'> & {
	env: Record<string, string>;
	/** The script's own absolute path, if it is a file. */
	self?: string;
};

/** Loops within loops, and functions that call each other, could go on for ever. */
const MOST_STEPS = 20_000;
const DEEPEST_FUNCTION = 5;

export function commandsInShell(text: string, {env: inherited, self = '', ...start}: Start): ShellCommand[] {
	const commands: ShellCommand[] = [];
	const functions = new Map<string, SyntaxNode>();
	const exported = new Set(Object.keys(inherited));
	const earlierFolders: string[] = [];
	let steps = 0;
	let depth = 0;

	function assignedBy({name, value, append}: Assignment, scope: ShellScope): [string, string] {
		const words = value.type === 'Word' ? [value] : value.elements;
		const before = append ? (scope.variables.get(name) ?? '') : '';
		return [name, before + words.map(word => expandedText(word, scope)).join(' ')];
	}

	function callFunction(body: SyntaxNode, args: string[], scope: ShellScope): void {
		depth++;
		if (depth <= DEEPEST_FUNCTION) visit(body, {...scope, args});
		depth--;
	}

	function run(command: Command, scope: ShellScope): void {
		const {files, variables} = scope;
		const assignments = (nodes: readonly SyntaxNode[]) =>
			nodes.filter(node => node.type === 'Assignment').map(node => assignedBy(node, scope));
		const words = commandWordsOf(command, scope);
		const [program, ...args] = words;
		const body = functions.get(program ?? '');
		if (program === undefined || /^(export|local|readonly|declare)$/.test(program)) {
			for (const [name, value] of assignments([...command.prefix, ...command.args])) {
				variables.set(name, value);
				if (program === 'export') exported.add(name);
			}
		} else if (program === 'popd' || (program === 'cd' && args[0] === '-')) {
			scope.folder = earlierFolders.pop() ?? scope.folder;
		} else if (program === 'cd' || program === 'pushd') {
			earlierFolders.push(scope.folder);
			const target = args.at(-1) ?? UNKNOWN_WORD;
			if (!target.includes('\0')) scope.folder = files.relative(files.absolute(scope.folder, target));
		} else if (body) {
			callFunction(body, args, scope);
		} else {
			const env = [...[...variables].filter(([name]) => exported.has(name)), ...assignments(command.prefix)];
			commands.push({words, folder: scope.folder, env: Object.fromEntries(env)});
		}
	}

	function visit(node: SyntaxNode, scope: ShellScope): void {
		if (steps++ > MOST_STEPS) return;
		if (node.type === 'Command') {
			run(node, scope);
		} else if (node.type === 'Function') {
			functions.set(node.name.value, node.body);
		} else if (node.type === 'Subshell') {
			visit(node.body, {...scope, variables: new Map(scope.variables)});
		} else if (node.type === 'For') {
			for (const value of node.wordlist?.flatMap(word => expandedWords(word, scope)) ?? scope.args) {
				scope.variables.set(node.name.value, value);
				visit(node.body, scope);
			}
		} else {
			forEachChild(node, child => visit(child, scope));
		}
	}

	const variables = new Map([...Object.entries(inherited), ['0', self], ['BASH_SOURCE', self]]);
	visit(parse(text.replaceAll('\r\n', '\n')), {...start, variables});
	return commands;
}
