/** oxlint: the project's own command, run after each change. Runs only where the project has its config or a script for it. */
import {join, resolve} from 'node:path';
import {parseArgs} from 'node:util';
import {jsonTable, stringsIn} from '../../checks/files/config-text.js';
import {isInstalled} from '../../checks/files/disk.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {configPlaces, IGNORE_FILES, ignorePlaces, markersUpward} from '../../checks/files/roots.js';
import {hostedChecker, hostLaunch, hostSetup} from '../../checks/host/hosted-checker.js';
import {planWithoutProcess, type ServerAdapter, type ServerPlan} from '../../checks/servers/adapter.js';
import {untrustedObstacle} from '../../checks/servers/untrusted.js';
import {isWithin, parentOf} from '../../system/paths.js';
import {reachable} from '../../system/reachable.js';
import {lintRoots} from '../javascript/lint-roots.js';
import {installedPackage, plugAndPlayObstacle, wordsInScripts} from '../javascript/packages.js';
import {isScript, SCRIPT_LANGUAGE_IDS} from '../javascript/scripts.js';
import {COMPONENT_LANGUAGE_IDS} from '../typescript/frameworks/components.js';
import type {OxlintSetup} from './oxlint.host.js';

const CONFIGS = ['.oxlintrc.json', '.oxlintrc.jsonc', 'oxlint.config.ts', 'oxlint.config.mts'];
const OTHER_CONFIGS = ['.eslintignore', 'package.json', 'tsconfig.json'];
/** Settings that turn on, or may turn on, rules that read other files. */
const CROSS_FILE = /\bimport\b|type-?(aware|check)|jsPlugins|barrel/i;
const SWITCH = /^(type-aware|disable-nested-config|report-unused-disable-directives|[a-z1-]+-plugin)$/;
const FILE_FLAG = /^--(config|tsconfig|ignore-path)=/;
const LIST = {type: 'string', multiple: true} as const;
const CHOICES = {
	config: {...LIST, short: 'c'},
	allow: {...LIST, short: 'A'},
	warn: {...LIST, short: 'W'},
	deny: {...LIST, short: 'D'},
	tsconfig: LIST,
	'ignore-path': LIST,
	'ignore-pattern': LIST,
};
const OPTIONS = {...CHOICES, format: {...LIST, short: 'f'}, 'max-warnings': LIST, threads: LIST};

/** Of the script's words, only those that choose files and rules. None of them makes oxlint write anything. */
function choicesIn(args: string[]): string[] {
	const {tokens, positionals} = parseArgs({args, options: OPTIONS, strict: false, tokens: true});
	const flags: string[] = [];
	for (const token of tokens.filter(each => each.kind === 'option')) {
		if (Object.hasOwn(CHOICES, token.name)) flags.push(`--${token.name}=${token.value}`);
		else if (SWITCH.test(token.name)) flags.push(`--${token.name}`);
	}
	return [...flags, '--', ...positionals.filter(word => !/[$`*]/.test(word))];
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
function untrustedInReach(
	files: ProjectFiles,
	root: string,
	words: string[],
	settings: string[],
): string | undefined {
	const loadsCode = (config: string) =>
		files.exists(config) && (isScript(config) || files.text(config).includes('jsPlugins'));
	if (files.untrusted.length === 0 || settings.some(loadsCode)) return files.untrusted[0];
	return words.map(word => files.untrustedFolderOf(join(root, word))).find(Boolean);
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
		const withScript = markersUpward(files, ['package.json']).filter(manifest =>
			wordsInScripts(files, parentOf(manifest), 'oxlint'),
		);
		const found = [...markersUpward(files, CONFIGS), ...withScript];
		return lintRoots(files, sources, found, 'oxlint').map(({root, files: own, nestedRoots}): ServerPlan => {
			const installed = installedPackage(files, root, 'oxlint');
			if (!installed) return planWithoutProcess(root, own, plugAndPlayObstacle(files, root));
			const words = choicesIn(wordsInScripts(files, root, 'oxlint') ?? []);
			const named = words.filter(word => FILE_FLAG.test(word)).map(word => word.replace(FILE_FLAG, ''));
			const starts = [...configPlaces(files, CONFIGS), ...named.map(path => files.absolute(root, path))];
			const settings = [...reachable(starts, config => namedIn(files, config))];
			const untrusted = untrustedInReach(files, root, words, settings);
			if (untrusted) return planWithoutProcess(root, own, untrustedObstacle('oxlint', untrusted));
			const crossesFiles = [...words, ...settings.map(config => files.text(config))].some(text =>
				CROSS_FILE.test(text),
			);
			const setup: OxlintSetup = {...hostSetup(files, installed.folder), words, nestedRoots, crossesFiles};
			return {
				root,
				files: own,
				launch: hostLaunch(files, 'oxlint', setup),
				identity: JSON.stringify([setup, installed.version]),
				configs: [...settings, ...configPlaces(files, OTHER_CONFIGS), ...ignorePlaces(files)],
				createChecker: context =>
					hostedChecker(context, setup, file => isWithin(context.project, file) && !isInstalled(file)),
			};
		});
	},
};
