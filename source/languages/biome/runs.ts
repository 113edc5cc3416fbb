/** Turns the project's calls of Biome into command lines that only check. */
import {flagWord, plainCommand, readFlags} from '../../checks/commands/flags.js';
import {projectCalls} from '../../checks/commands/project-calls.js';
import type {OwnCommand, ScriptCall} from '../../checks/commands/types.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {isWithin} from '../../system/paths.js';

export interface BiomeRun {
	/** Where it runs, relative to the project. */
	folder: string;
	verb: string;
	/** Each as `--name` or `--name=value`. None of them makes Biome write anything. */
	flags: string[];
	/** Absolute, and inside the project. */
	targets: string[];
	/** Absolute. A config, or its folder. */
	configPath: string | undefined;
	command: OwnCommand;
}

const VERBS = ['lint', 'check', 'ci', 'format'];
const FOR_LINT = 'only= skip= diagnostic-level= error-on-warnings skip-parse-errors';
/** Flags that stand for a setting of the config. There are hundreds, and each takes a value. */
const LINT_SETTING = /^((vcs|files|jsx-everywhere)\b|\w+-(parse|linter|analyze)-)/;
const FORMAT_SETTING =
	/^(\w+-)?(formatter|assist)\b|^(linter-enabled|format-with|indent|line|attribute|bracket|delimiter|expand|trailing|use-editorconfig|jsx|quote|semicolons|arrow)\b/;
const WRITES = ['write', 'fix', 'apply', 'apply-unsafe', 'suppress'];
/** With these, git picks the files. Any file that is edited will be among them. */
const PICKS_FILES = ['staged', 'changed'];
const HARMLESS = `unsafe reason= since= colors= verbose use-server watch threads= max-diagnostics= no-errors-on-unmatched
	reporter= reporter-file= log-file= log-path= log-prefix-name= log-level= log-kind= profile-rules`;

const overlap = (one: string, other: string) => isWithin(one, other) || isWithin(other, one);

/** Of the paths, the parts that lie in the project. */
function targetsOf(files: ProjectFiles, folder: string, paths: readonly string[]): string[] {
	const absolute = (paths.length > 0 ? paths : ['.']).map(path => files.absolute(folder, path));
	const inProject = absolute.filter(path => overlap(files.root, path));
	return [...new Set(inProject.map(path => (isWithin(files.root, path) ? path : files.root)))];
}

function runOf(files: ProjectFiles, call: ScriptCall): (BiomeRun & {picksFiles: boolean}) | undefined {
	const names = call.args.map(word => /^--([\w-]+)/.exec(word)?.[1] ?? '');
	const settings = names.filter(name => LINT_SETTING.test(name) || FORMAT_SETTING.test(name));
	const followed = [FOR_LINT, 'config-path=', ...WRITES, ...PICKS_FILES, ...settings.map(name => `${name}=`)];
	const flags = readFlags(call, {followed: followed.join(' '), harmless: HARMLESS});
	const [verb = '', ...paths] = flags.positionals;
	const writes = WRITES.some(flags.has);
	// A call that writes mends the format and the assists by itself, which leaves its lint.
	const isLinting = verb !== 'format' && flags.last('linter-enabled') !== 'false';
	if (!VERBS.includes(verb) || names.includes('stdin-file-path') || (writes && !isLinting)) return undefined;

	const isPassedOn = (name: string) =>
		FOR_LINT.split(/=? /).includes(name) || LINT_SETTING.test(name) || (!writes && FORMAT_SETTING.test(name));
	const configPath = flags.last('config-path') ?? call.env.BIOME_CONFIG_PATH;
	return {
		folder: call.folder,
		verb: writes ? 'lint' : verb,
		flags: flags.followed.filter(({name}) => isPassedOn(name)).map(flagWord),
		targets: targetsOf(files, call.folder, paths),
		configPath: configPath && files.absolute(call.folder, configPath),
		command: flags.command,
		picksFiles: call.getsFiles || PICKS_FILES.some(flags.has),
	};
}

/** `roots` are the folders of the outermost configs. One that no call lints gets a plain `biome lint`. */
export function biomeRuns(files: ProjectFiles, roots: readonly string[]): BiomeRun[] {
	const all = projectCalls(files, 'biome')
		.map(call => runOf(files, call))
		.filter(run => run !== undefined)
		.filter(({targets}) => targets.length > 0);
	const lints = (runs: BiomeRun[], path: string) =>
		runs.some(({verb, targets}) => verb !== 'format' && targets.some(target => overlap(target, path)));
	const whole = all.filter(({picksFiles}) => !picksFiles);
	const called = all.filter(({picksFiles, targets}) => !picksFiles || !targets.some(path => lints(whole, path)));
	const plain = roots
		.filter(root => !lints(called, files.absolute(root)))
		.map(root => ({
			folder: isWithin(files.root, files.absolute(root)) ? root : '',
			verb: 'lint',
			flags: [],
			targets: targetsOf(files, root, []),
			configPath: undefined,
			command: plainCommand('biome lint'),
		}));
	return [...called, ...plain];
}

/** Leaves out each run whose results are all among another's, as those of `lint` are among those of `check`. */
export function widestRuns(runs: readonly BiomeRun[]): BiomeRun[] {
	const settingsOf = ({folder, flags, configPath}: BiomeRun) => JSON.stringify([folder, flags, configPath]);
	const includes = (wide: BiomeRun, narrow: BiomeRun) =>
		settingsOf(wide) === settingsOf(narrow) &&
		(wide.verb === narrow.verb || ['check', 'ci'].includes(wide.verb)) &&
		narrow.targets.every(path => wide.targets.some(target => isWithin(target, path)));
	let widest: BiomeRun[] = [];
	for (const run of runs) {
		if (!widest.some(each => includes(each, run))) widest = [...widest.filter(each => !includes(run, each)), run];
	}
	return widest;
}
