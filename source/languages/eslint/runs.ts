/** Turns the project's calls of ESLint into the settings that give the same results. Nothing in a script is run. */
import {plainCall, readFlags} from '../../checks/commands/flags.js';
import {projectCalls} from '../../checks/commands/project-calls.js';
import type {OwnCommand, ScriptCall} from '../../checks/commands/types.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import type {WarningRules} from '../javascript/warnings.js';

/** What decides which messages a file gets. Relative paths start at `cwd`, as on the command line. */
export interface EslintOptions {
	cwd: string;
	config?: string;
	looksForConfigs: boolean;
	extensions: string[];
	ignores: boolean;
	ignorePath?: string;
	ignorePatterns: string[];
	allowsInlineConfig: boolean;
	/** A severity. */
	unusedDirectives?: string;
	/** `--rule` and the like, whose values ESLint's own parser reads. */
	overrides: string[];
	featureFlags: string[];
	rulePaths: string[];
	pluginsFolder?: string;
}

export interface EslintRun extends WarningRules {
	options: EslintOptions;
	patterns: string[];
	suppressionsFile: string;
	allowsUnusedSuppressions: boolean;
}

const FLAGS = {
	followed: `config|c= no-config-lookup no-eslintrc ext= no-ignore ignore-path= ignore-pattern= no-inline-config rule=
		parser-options= report-unused-disable-directives report-unused-disable-directives-severity= flag= rulesdir=
		resolve-plugins-relative-to= quiet max-warnings= suppressions-location= pass-on-unpruned-suppressions`,
	harmless: `fix fix-dry-run fix-type= cache no-cache cache-location= cache-file= cache-strategy= format|f= output-file|o=
		color no-color debug stats concurrency= no-warn-ignored no-error-on-unmatched-pattern pass-on-no-patterns
		exit-on-fatal-error`,
};
const LINTS_NOTHING = /^--(print-config|inspect-config|env-info|stdin|mcp|suppress-|prune-suppressions)/;
const NEXT_FOLDERS = ['app', 'pages', 'components', 'lib', 'src'];
/** These choose what Node runs. Any other variable is the config's to read. */
const STARTS_PROGRAMS = /^(NODE_(?!ENV$)|PATH$|LD_|DYLD_|BASH_ENV$|ENV$|TIMING$|DEBUG$)/;

function fromNextLint(call: ScriptCall): ScriptCall {
	const args = call.args.slice(1).filter(word => word !== '--strict');
	const namesPaths = (word: string) => /^(-d|--dir|--file)(=|$)/.test(word);
	const words = args.map(word => (namesPaths(word) ? word.replace(/^[^=]*=?/, '') : word)).filter(Boolean);
	const paths = args.some(namesPaths) ? [] : NEXT_FOLDERS;
	return {...call, program: 'eslint', args: [...paths, '--ext', '.js,.jsx,.ts,.tsx', ...words]};
}

export function eslintCalls(files: ProjectFiles): ScriptCall[] {
	const byNext = projectCalls(files, 'next').filter(({args}) => args[0] === 'lint');
	const calls = [...projectCalls(files, 'eslint', 'eslint_d'), ...byNext.map(fromNextLint)];
	return calls.filter(({args}) => !args.some(word => LINTS_NOTHING.test(word)));
}

function runOf(files: ProjectFiles, call: ScriptCall): {run: EslintRun; command: OwnCommand} {
	const {has, all, last, followed, positionals, command} = readFlags(call, FLAGS);
	const cwd = files.absolute(call.folder);
	const overrides = followed.filter(({name}) => name === 'rule' || name === 'parser-options');
	const options = {
		cwd,
		config: last('config'),
		looksForConfigs: !has('no-config-lookup') && !has('no-eslintrc'),
		extensions: all('ext').flatMap(list => list.split(',').map(end => end.replace(/^\.?/, '.'))),
		ignores: !has('no-ignore'),
		ignorePath: last('ignore-path'),
		ignorePatterns: all('ignore-pattern'),
		allowsInlineConfig: !has('no-inline-config'),
		unusedDirectives: has('report-unused-disable-directives')
			? 'error'
			: last('report-unused-disable-directives-severity'),
		overrides: overrides.flatMap(({name, value = ''}) => [`--${name}`, value]),
		featureFlags: all('flag'),
		rulePaths: all('rulesdir'),
		pluginsFolder: last('resolve-plugins-relative-to'),
	};
	const suppressions = last('suppressions-location') ?? 'eslint-suppressions.json';
	const run = {
		options,
		patterns: positionals.length > 0 ? positionals : ['.'],
		isQuiet: has('quiet'),
		maxWarnings: Number(last('max-warnings') ?? -1),
		limitFile: files.absolute(call.file),
		suppressionsFile: files.absolute(cwd, suppressions),
		allowsUnusedSuppressions: has('pass-on-unpruned-suppressions'),
	};
	return {run, command};
}

/** The calls share a process, and so its variables. One that sets a variable otherwise is not followed in that. */
export function eslintRuns(files: ProjectFiles, root: string, scripted: readonly ScriptCall[]) {
	const calls = scripted.length > 0 ? scripted : [plainCall('eslint', root, '.')];
	const variablesOf = ({env}: ScriptCall) => Object.entries(env).filter(([name]) => !STARTS_PROGRAMS.test(name));
	const env: Record<string, string> = Object.fromEntries(calls.toReversed().flatMap(variablesOf));
	const read = calls.map(call => {
		const {run, command} = runOf(files, call);
		const differing = variablesOf(call).filter(([name, value]) => env[name] !== value);
		return {run, command: {...command, unfollowed: [...command.unfollowed, ...differing.map(([name]) => name)]}};
	});
	return {runs: read.map(({run}) => run), standsFor: read.map(({command}) => command), env};
}
