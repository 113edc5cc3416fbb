/** Works out which tests a command asks for. Invariant: a word that is not understood makes a selection of its own. */
import {basename, join, relative, resolve} from 'node:path';
import type {TestSelection} from '../../model/test-runs.js';
import {essence, onlyBuildsTests, runsTests} from './command-kinds.js';
import {fileFinder} from './file-finder.js';
import {TEST_RUNNERS} from './runners/registry.js';
import type {FlagKind, TestRunner} from './runners/runner.js';

const HARMLESS_FLAGS =
	'-- -v -vv -vvv -q -qq --verbose --quiet --silent --color --no-color --coverage --no-coverage --no-cache --reporter= --timeout= --testTimeout= --workers= --maxWorkers= --retries=';
const HARMLESS_VARIABLE =
	/^(?:CI|TERM|\w*(?:COLOR|DEBUG|LOG|PATH|CACHE|BACKTRACE|TIMEOUT)\w*|NODE_OPTIONS|PYTHON\w+)=/;
/** Of a package manager, before the command that it runs. */
const PACKAGE_FLAG = /^(?:-[CFw]|--(?:filter|dir|directory|prefix|workspace|cwd|project|package)|workspace)(?:=|$)/;

export interface RunPlace {
	root: string;
	/** Absolute. */
	folder: string;
}

/** The runner that these words start themselves, with the words before it and its own. */
export function runnerStartedBy(
	words: readonly string[],
): {runner: TestRunner; before: string[]; own: string[]} | undefined {
	const command = `${essence(words).replace(/^(?:pnpm|yarn|bun) (?!test )/, '')} `;
	for (const runner of runsTests(words) || onlyBuildsTests(words) ? TEST_RUNNERS : []) {
		const [program, ...rest] = runner.commands.find(each => command.startsWith(`${each} `))?.split(' ') ?? [];
		const at = words.findIndex(word => basename(word) === program);
		if (at >= 0)
			return {runner, before: words.slice(0, at), own: words.slice(at + 1).filter(word => !rest.includes(word))};
	}
	return undefined;
}

function flagsOf(runner: TestRunner | undefined): Map<string, FlagKind> {
	const lists = [['harmless', HARMLESS_FLAGS], ...Object.entries(runner?.flags ?? {})] as [FlagKind, string][];
	return new Map(lists.flatMap(([kind, flags]) => flags.split(' ').map(flag => [flag, kind] as const)));
}

type Argument = {kind: FlagKind | 'operand' | 'unknown'; flag: string; value: string};

function argumentsIn(words: readonly string[], runner: TestRunner | undefined): Argument[] {
	const flags = flagsOf(runner);
	const found: Argument[] = [];
	for (let at = 0; at < words.length; at++) {
		const word = words[at] ?? '';
		const [flag = '', attached] = word.split(/=(.*)/s);
		const kind = flags.get(`${flag}=`) ?? flags.get(flag);
		if (!kind && !word.startsWith('-')) found.push({kind: 'operand', flag: '', value: word});
		else {
			const takesNext = kind ? flags.has(`${flag}=`) : !(words[at + 1] ?? '-').startsWith('-');
			found.push({kind: kind ?? 'unknown', flag, value: attached ?? (takesNext ? (words[++at] ?? '') : '')});
		}
	}
	return found;
}

/** A package has no known folder, so it stands below the present one under its name in brackets. */
const packagePath = (name: string): string => `[${name.replaceAll('/', ' ')}]`;

/** `before` has the variables and wrappers, and `own` the runner's words. */
export function selectionOf(
	before: readonly string[],
	own: readonly string[],
	runner: TestRunner | undefined,
	{root, folder}: RunPlace,
): TestSelection {
	const variables = before.filter(word => /^\w+=/.test(word) && !HARMLESS_VARIABLE.test(word));
	const packages = before.flatMap((word, at) =>
		PACKAGE_FLAG.test(word) ? [word.split('=')[1] ?? before[at + 1] ?? ''] : [],
	);
	const base = join(folder, ...packages.map(packagePath));
	const selection: TestSelection = {
		runner: runner?.name,
		folder: relative(root, folder),
		paths: [],
		names: [],
		filters: [...variables],
		extras: [...variables],
	};
	const addPath = (path: string) => selection.paths.push(relative(root, resolve(base, path)));
	const addNames = (pattern: string) => {
		const names = pattern.split(/\\?\|| or /);
		if (/[(]|\b(?:not|and) /.test(pattern) && names.length > 1) selection.filters.push(pattern);
		else selection.names.push(...names);
	};

	function addOperand(word: string): void {
		if (runner?.operands === 'name') addNames(word);
		else if (runner?.operands === 'filter') {
			selection.filters.push(word);
			selection.extras.push(word);
		} else if (runner?.operands === 'package') {
			const isImportPath = !/^[./]/.test(word);
			addPath(isImportPath ? join(root, fileFinder(root, [folder])(word, undefined)) : word);
		} else {
			const [, path = '', name, line] = /^(.*?)(?:::(.+)|(:\d+))?$/s.exec(word) ?? [];
			addPath(join(path, '...'));
			if (name) selection.names.push(`^${name}$`);
			if (line) selection.filters.push(word);
		}
	}

	for (const {kind, flag, value} of argumentsIn(own, runner)) {
		if (kind === 'operand') addOperand(value);
		if (kind === 'name') addNames(value);
		if (kind === 'package') addPath(join(packagePath(value), '...'));
		if (kind === 'bail') selection.stopsAtFailure = true;
		if (kind === 'filter' || kind === 'unknown') selection.filters.push(`${flag}=${value}`);
		if (kind === 'extra' || kind === 'unknown')
			selection.extras.push(...value.split(',').map(each => `${flag}=${each}`));
	}
	if (selection.paths.length === 0) addPath(runner?.commands[0] === 'go test' ? '.' : '...');
	return selection;
}
