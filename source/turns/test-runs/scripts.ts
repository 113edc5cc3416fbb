/** Works out which tests a script runs: by the commands that it echoes or that `package.json` has, or else by its name. */
import {join} from 'node:path';
import type {TestSelection} from '../../model/test-runs.js';
import {asFields, asText} from '../../system/fields.js';
import {readJsonFile} from '../../system/json-file.js';
import {placedCommands} from '../../system/shell-line.js';
import {essence, runsTests} from './command-kinds.js';
import type {OutputStream} from './output-streams.js';
import type {TestRunner} from './runners/runner.js';
import {type RunPlace, runnerStartedBy, selectionOf} from './selection.js';

const SCRIPT =
	/^(?<tool>npm|pnpm|yarn|bun|turbo|nx|lerna|make|just|mise|task)(?: workspace \S+)?(?: run| run-script)? (?<name>\S+)/;
const IN_EVERY_PACKAGE = /^(?:turbo|nx|lerna|-r|--recursive|-ws|--workspaces|workspaces|--filter.*)$/;
const IN_OTHER_PACKAGE = /^(?:-[wCF]|workspace$|--(?:workspace|prefix|dir|cwd))/;
const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn|bun)$/;
const ECHOED = /^[$>+] (.+)$/gm;
const RUNS_ALL = /^test[:_-](?:all|ci|cov|coverage|run)$/;

const scriptIn = (words: readonly string[]) => SCRIPT.exec(essence(words))?.groups ?? {};

const runsInPackages = (words: readonly string[]): boolean => words.some(word => IN_EVERY_PACKAGE.test(word));

const packageScript = (folder: string, name: string): string | undefined =>
	asText(asFields(readJsonFile(join(folder, 'package.json'))?.scripts)[name]);

/** The line that these words run from the folder's own `package.json`. */
export function scriptBody(words: readonly string[], folder: string): string | undefined {
	const {tool = '', name = ''} = scriptIn(words);
	const isElsewhere = runsInPackages(words) || words.some(word => IN_OTHER_PACKAGE.test(word));
	if (!PACKAGE_MANAGER.test(tool) || isElsewhere) return undefined;
	return packageScript(folder, name === 't' ? 'test' : name);
}

/** Empty unless each of the line's tests is started by a known runner. */
function selectionsInLine(
	line: string,
	before: string[],
	added: string[],
	{root, folder}: RunPlace,
): TestSelection[] {
	const tests = placedCommands(line, folder).filter(({plain}) => runsTests(plain));
	const selections = tests.map((step, at) => {
		const started = runnerStartedBy(step.plain);
		if (!started) return undefined;
		const own = at === tests.length - 1 ? [...started.own, ...added] : started.own;
		return selectionOf([...before, ...started.before], own, started.runner, {root, folder: step.folder});
	});
	return selections.every(each => each !== undefined) ? selections : [];
}

/** `streams` is what the script alone has printed, and `runner` the one whose report is in there. */
export function scriptSelections(
	words: readonly string[],
	place: RunPlace,
	streams: OutputStream[],
	runner: TestRunner | undefined,
): TestSelection[] {
	const {tool = '', name: word} = scriptIn(words);
	// The same word may also come before it and after it, as in `npm -w test test -- -t test`.
	const isName = (each: string, at: number) => each === word && scriptIn(words.slice(0, at + 1)).name === word;
	const end = word ? words.findIndex(isName) : words.length;
	const name = word === 't' ? 'test' : (word ?? words.filter(each => !/^\w+=/.test(each)).join(' '));
	const before = words.slice(0, end);
	const added = words.slice(end + 1);
	const given = selectionOf(before, added, runner, place);
	const whole = selectionOf([], [], undefined, place);
	const hasPaths = given.paths.join() !== selectionOf([], [], runner, place).paths.join();
	const isOwn = !runsInPackages(words) && !given.paths.some(path => path.includes('['));
	const body = (isOwn && PACKAGE_MANAGER.test(tool) && packageScript(place.folder, name)) || '';
	const written = selectionsInLine(body, before, added, place);
	const isInPackages = runsInPackages(words) || (written.length === 0 && runsInPackages(body.split(' ')));
	const script = {
		script: given.extras.length === 0 ? name : undefined,
		isBare: !hasPaths && given.names.length + given.filters.length === 0,
		isInPackages,
	};
	if (written.length > 0) return written.map(each => ({...each, ...script}));

	const echoes = streams.flatMap(({text}) => [...text.matchAll(ECHOED)].map(([, line = '']) => line));
	const echoed = isOwn && !isInPackages ? echoes.flatMap(line => selectionsInLine(line, before, [], place)) : [];
	// mise cuts a long command short.
	const isCut = echoes.some(line => line.endsWith('…') && selectionsInLine(line, [], [], place).length > 0);
	if (echoed.length > 0 && !isCut) return echoed.map(each => ({...each, ...script}));

	const own = name === 'test' ? [] : [name];
	return [
		{
			...given,
			...script,
			runner: echoed[0]?.runner,
			paths: hasPaths ? given.paths : isInPackages && !body.includes('--filter') ? whole.paths : [],
			filters: [...given.filters, ...(RUNS_ALL.test(name) ? [] : own)],
			extras: [...given.extras, ...(echoed.length > 0 ? echoed.flatMap(({extras}) => extras) : own)],
		},
	];
}
