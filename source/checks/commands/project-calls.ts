/** Finds the calls of a program in the project's own commands. Invariant: those are read, and never run. */
import {basename} from 'node:path';
import {addNew, groupBy, memoized} from '../../system/collections.js';
import {isWithin} from '../../system/paths.js';
import {firstBytesAt, isInstalled} from '../files/disk.js';
import type {ProjectFiles} from '../files/project-files.js';
import {type PackageRun, packageRunsOf} from './runners.js';
import {commandsInShell, type ShellCommand} from './shell.js';
import {projectTasks} from './tasks/project-tasks.js';
import type {ScriptCall, Task} from './types.js';
import {PICKED_FILES, UNKNOWN_WORD} from './words.js';
import {programName, takeFlags, wrappedBy} from './wrappers.js';

/** Scripts that call each other with more and more arguments would never end. */
const MOST_FOLLOWED = {depth: 12, commands: 5000};
const SHELL = /^(sh|bash|zsh|dash|source|\.)$/;
const SHELL_SCRIPT = /^#!.*\b(ba|z|da)?sh\b/;
const CHECKS_NOTHING = /(^| )--(version|help|init)( |$)|^-[vh]$/;
/** People run these by themselves, even where another script adds arguments to them. */
const USUAL_NAME = /^(lint|check|type-?check|types|test|build)$/;
const LEADS_OUT = /(^|=)(\/|\.\.(\/|$))/;
const CONCURRENTLY_VALUES = '-n --names -c --prefix-colors -p --prefix -s --success -m --max-processes';

function callOf({words: [first = '', ...words], folder, env}: ShellCommand, {name, file}: Task): ScriptCall {
	return {
		program: programName(first),
		args: words.filter(word => !word.includes('\0')),
		folder,
		env: Object.fromEntries(Object.entries(env).filter(([, value]) => !value.includes('\0'))),
		unknown: words.filter(word => word.startsWith(UNKNOWN_WORD)).map(word => word.slice(UNKNOWN_WORD.length)),
		getsFiles: words.some(word => word.includes(PICKED_FILES)),
		origin: name ? `"${name}" in ${file}` : file,
		file,
	};
}

function readCalls(files: ProjectFiles): ScriptCall[] {
	const tasks = projectTasks(files);
	const scripts = groupBy(
		tasks.filter(({file}) => basename(file) === 'package.json'),
		({folder, name}) => `${folder}\0${name}`,
	);
	/** Scripts such as `"eslint": "eslint"`, which are only the start of others. */
	const fragments = new Set<Task>();

	function callsOfTask(root: Task) {
		const calls: {call: ScriptCall; depth: number}[] = [];
		const seen = new Set<string>();

		function followText(text: string, {folder, env}: ShellCommand, depth: number, args: string[] = [], self = '') {
			for (const command of commandsInShell(text, {files, folder, env, args, self})) follow(command, depth + 1);
		}

		function followPackageRun({folders, words, may}: PackageRun, {env}: ShellCommand, depth: number): void {
			const [name = '', ...args] = words;
			for (const folder of folders) {
				const [script] = (may.beScript && scripts.get(`${folder}\0${name}`)) || [];
				if (!script && may.beProgram) follow({words, folder, env}, depth + 1);
				if (!script) continue;
				if (args.length > 0 && !USUAL_NAME.test(name)) fragments.add(script);
				followText(`${script.script} "$@"`, {words, folder, env}, depth, args);
			}
		}

		function followFile([path = '', ...args]: string[], command: ShellCommand, depth: number): void {
			const file = files.absolute(command.folder, path);
			followText(files.text(file), command, depth, args, file);
		}

		function isShellScript(path: string, folder: string): boolean {
			const file = files.absolute(folder, path);
			if (!path.includes('/') || !isWithin(files.root, file) || isInstalled(file)) return false;
			return path.endsWith('.sh') || SHELL_SCRIPT.test(firstBytesAt(file, 64)?.toString() ?? '');
		}

		function follow(command: ShellCommand, depth: number): void {
			const [first = '', ...args] = command.words;
			if (depth > MOST_FOLLOWED.depth || seen.size > MOST_FOLLOWED.commands) return;
			if (!first || first.includes('\0') || !addNew(seen, JSON.stringify(command))) return;
			const program = programName(first);
			const wrapped = wrappedBy(command, files);
			const runs = packageRunsOf(command, files);
			if (wrapped) {
				follow(wrapped, depth + 1);
			} else if (runs) {
				for (const run of runs) followPackageRun(run, command, depth);
			} else if (SHELL.test(program)) {
				const isInline = [...takeFlags(args, '-o').keys()].some(flag => /^-\w*c$/.test(flag));
				if (isInline) followText(args[0] ?? '', command, depth, args.slice(2));
				else if (args[0] && !args[0].includes('\0')) followFile(args, command, depth);
			} else if (/^(concurrently|conc|cross-env-shell)$/.test(program)) {
				takeFlags(args, CONCURRENTLY_VALUES);
				for (const text of args) followText(text, command, depth);
			} else if (isShellScript(first, command.folder)) {
				followFile(command.words, command, depth);
			} else {
				if (!CHECKS_NOTHING.test(args.join(' '))) calls.push({call: callOf(command, root), depth});
				// As in `doppler run -- tsc`.
				if (args.includes('--')) follow({...command, words: args.slice(args.indexOf('--') + 1)}, depth + 1);
			}
		}

		followText(root.script, {words: [], folder: root.folder, env: {}}, 0);
		return calls;
	}

	const byTask = tasks.map(task => ({task, calls: callsOfTask(task)}));
	const found = byTask.filter(({task}) => !fragments.has(task)).flatMap(({calls}) => calls);
	// Of the tasks that lead to one call, the nearest is its origin.
	return found.sort((a, b) => a.depth - b.depth).map(({call}) => call);
}

const callsIn = memoized((files: ProjectFiles) => groupBy(readCalls(files), ({program}) => program), new WeakMap());

/** Every program's calls, by its name. */
export const allCalls = (files: ProjectFiles): Map<string, ScriptCall[]> => callsIn(files.forScripts ?? files);

/** A call in a folder that is not there has nothing to check, unless it names a place outside. */
export function canCheck(files: ProjectFiles, {folder, args}: ScriptCall): boolean {
	return folder === '' || files.exists(folder) || args.some(word => LEADS_OUT.test(word));
}

/** Each distinct call of these programs. One on picked files counts only where its folder has no other. */
export function projectCalls(files: ProjectFiles, ...programs: string[]): ScriptCall[] {
	const seen = new Set<string>();
	const calls = programs
		.flatMap(program => allCalls(files).get(program) ?? [])
		.filter(call => addNew(seen, JSON.stringify({...call, origin: '', file: ''})))
		.filter(call => canCheck(files, call));
	const whole = new Set(calls.filter(({getsFiles}) => !getsFiles).map(({folder}) => folder));
	return calls.filter(({getsFiles, folder}) => !getsFiles || !whole.has(folder));
}
