/** oxlint: the project's own command, run after each change. Runs only where the project has its config or a script for it. */
import {resolve} from 'node:path';
import {flagWord, plainCall, readFlags} from '../../checks/commands/flags.js';
import {projectCalls} from '../../checks/commands/project-calls.js';
import type {ScriptCall} from '../../checks/commands/types.js';
import {jsonTable, stringsIn} from '../../checks/files/config-text.js';
import {isInstalled} from '../../checks/files/disk.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {configPlaces, IGNORE_FILES, ignorePlaces, markersUpward, placesUpward} from '../../checks/files/roots.js';
import {hostedChecker, hostLaunch, hostSetup} from '../../checks/host/hosted-checker.js';
import {planWithoutProcess, type ServerAdapter, type ServerPlan} from '../../checks/servers/adapter.js';
import {untrustedObstacle} from '../../checks/servers/untrusted.js';
import {isWithin} from '../../system/paths.js';
import {reachable} from '../../system/reachable.js';
import {lintRoots} from '../javascript/lint-roots.js';
import {installedPackage, plugAndPlayObstacle} from '../javascript/packages.js';
import {isScript, SCRIPT_LANGUAGE_IDS} from '../javascript/scripts.js';
import {COMPONENT_LANGUAGE_IDS} from '../typescript/frameworks/components.js';
import type {OxlintRun, OxlintSetup} from './oxlint.host.js';

const CONFIGS = ['.oxlintrc.json', '.oxlintrc.jsonc', 'oxlint.config.ts', 'oxlint.config.mts'];
const OTHER_CONFIGS = ['.eslintignore', 'package.json', 'tsconfig.json'];
/** Settings that turn on, or may turn on, rules that read other files. */
const CROSS_FILE = /\bimport\b|type-?(aware|check)|jsPlugins|barrel/i;
const PLUGINS =
	'import react jsdoc jest vitest jsx-a11y nextjs react-perf promise node vue disable-unicorn disable-oxc disable-typescript';
const WARNING_FLAGS = ['quiet', 'deny-warnings', 'max-warnings'];
/** None of the followed ones makes oxlint write anything. */
const FLAGS = {
	followed: `config|c= allow|A= warn|W= deny|D= tsconfig= ignore-path= ignore-pattern= no-ignore type-aware type-check
		disable-nested-config report-unused-disable-directives report-unused-disable-directives-severity= quiet
		deny-warnings max-warnings= ${PLUGINS.replace(/\S+/g, '$&-plugin')}`,
	harmless: 'fix fix-suggestions fix-dangerously format|f= threads= silent debug= no-error-on-unmatched-pattern',
};
const LINTS_NOTHING = /^--(print-config|rules|lsp)$/;

function runOf(files: ProjectFiles, call: ScriptCall) {
	const {followed, positionals, has, all, last, command} = readFlags(call, FLAGS);
	const passed = followed.filter(({name}) => !WARNING_FLAGS.includes(name));
	const cwd = files.absolute(call.folder);
	const configs = [...all('config').map(path => resolve(cwd, path)), ...placesUpward(files, call.folder, CONFIGS)];
	const setsLimit = has('max-warnings') ? call.file : configs.find(path => files.exists(path));
	const run: OxlintRun = {
		cwd,
		words: [...passed.map(flagWord), '--', ...positionals],
		isQuiet: has('quiet'),
		maxWarnings: has('deny-warnings') ? 0 : Number(last('max-warnings') ?? -1),
		limitFile: files.absolute(setsLimit ?? call.file),
	};
	const named = ['config', 'tsconfig', 'ignore-path'].flatMap(all).map(path => resolve(cwd, path));
	return {run, named, command};
}

/** The other configs and the plugins that a config names. */
function namedIn(files: ProjectFiles, config: string): string[] {
	const {extends: bases, jsPlugins} = jsonTable(files.text(config));
	return [...stringsIn(bases), ...stringsIn(jsPlugins)].map(name => resolve(config, '..', name));
}

/**
 * oxlint is told to ignore untrusted folders, unless its script names a path in one. It loads JavaScript configs and
 * plugins in a process of its own, where nothing would stop them from importing such code.
 */
function untrustedInReach(files: ProjectFiles, runs: OxlintRun[], settings: string[]): string | undefined {
	const loadsCode = (config: string) =>
		files.exists(config) && (isScript(config) || files.text(config).includes('jsPlugins'));
	if (files.untrusted.length === 0 || settings.some(loadsCode)) return files.untrusted[0];
	return runs
		.flatMap(({cwd, words}) => words.map(word => files.untrustedFolderOf(resolve(cwd, word))))
		.find(Boolean);
}

export const oxlint: ServerAdapter = {
	name: 'oxlint',
	language: 'typescript',
	languageIds: {...SCRIPT_LANGUAGE_IDS, ...COMPONENT_LANGUAGE_IDS},
	rootMarkers: [...CONFIGS, ...OTHER_CONFIGS, ...IGNORE_FILES],
	isLinter: true,
	runsNoUntrustedCode: true,
	install: 'Run "npm install", or "npm install --save-dev oxlint".',
	whyLeftOut: "excluded by oxlint's configuration",
	plan(files, sources) {
		const allCalls = projectCalls(files, 'oxlint').filter(({args}) => !args.some(word => LINTS_NOTHING.test(word)));
		const roots = lintRoots(files, sources, markersUpward(files, CONFIGS), allCalls);
		return roots.map(({root, files: own, calls, nestedRoots}): ServerPlan => {
			const installed = installedPackage(files, root, 'oxlint');
			if (!installed) return planWithoutProcess(root, own, plugAndPlayObstacle(files, root));
			const read = (calls.length > 0 ? calls : [plainCall('oxlint', root)]).map(call => runOf(files, call));
			const runs = read.map(({run}) => run);
			const starts = [...configPlaces(files, CONFIGS), ...read.flatMap(({named}) => named)];
			const settings = [...reachable(starts, config => namedIn(files, config))];
			const untrusted = untrustedInReach(files, runs, settings);
			if (untrusted) return planWithoutProcess(root, own, untrustedObstacle('oxlint', untrusted));
			const crossesFiles = [
				...runs.flatMap(({words}) => words),
				...settings.map(config => files.text(config)),
			].some(text => CROSS_FILE.test(text));
			const setup: OxlintSetup = {...hostSetup(files, installed.folder), runs, nestedRoots, crossesFiles};
			return {
				root,
				files: own,
				launch: hostLaunch(files, 'oxlint', setup),
				identity: JSON.stringify([setup, installed.version]),
				configs: [...settings, ...configPlaces(files, OTHER_CONFIGS), ...ignorePlaces(files)],
				standsFor: read.map(({command}) => command),
				createChecker: context =>
					hostedChecker(context, setup, file => isWithin(context.project, file) && !isInstalled(file)),
			};
		});
	},
};
