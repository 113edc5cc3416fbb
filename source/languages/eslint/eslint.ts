/** ESLint: the project's own, kept running, on what its lint script names. Runs only where the project configures it. */
import {basename} from 'node:path';
import {parseArgs} from 'node:util';
import {stringsIn} from '../../checks/files/config-text.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {configPlaces, markersUpward} from '../../checks/files/roots.js';
import {hostedChecker, hostLaunch, hostSetup} from '../../checks/host/hosted-checker.js';
import type {HostSetup} from '../../checks/host/protocol.js';
import {planWithoutProcess, type ServerAdapter, type ServerPlan} from '../../checks/servers/adapter.js';
import {isWithin, parentOf} from '../../system/paths.js';
import {lintRoots} from '../javascript/lint-roots.js';
import {
	installedPackage,
	majorOf,
	manifestIn,
	plugAndPlayObstacle,
	wordsInScripts,
} from '../javascript/packages.js';
import {SCRIPT_LANGUAGE_IDS} from '../javascript/scripts.js';
import {COMPONENT_LANGUAGE_IDS} from '../typescript/frameworks/components.js';
import type {EslintSetup} from './api.js';

const FLAT = ['js', 'mjs', 'cjs', 'ts', 'mts', 'cts'].map(end => `eslint.config.${end}`);
const LEGACY = ['', '.js', '.cjs', '.json', '.yaml', '.yml'].map(end => `.eslintrc${end}`);
/** Prettier's plugin reads its configs on a thread of its own, unseen. */
const OTHER_CONFIGS = [
	...['.eslintignore', 'eslint-suppressions.json', '.editorconfig', '.prettierignore'],
	...['', '.json', '.yaml', '.yml', '.js', '.cjs', '.mjs'].map(end => `.prettierrc${end}`),
	...['js', 'cjs', 'mjs'].map(end => `prettier.config.${end}`),
];
const NEXT_LINT = ['app', 'pages', 'components', 'lib', 'src', '--ext', '.js,.jsx,.ts,.tsx'];
const WITH_VALUE = `ext ignore-path ignore-pattern max-warnings cache-location cache-strategy flag concurrency rule
	fix-type parser plugin env global rulesdir resolve-plugins-relative-to suppressions-location`.split(/\s+/);
const OPTIONS = {
	...Object.fromEntries(WITH_VALUE.map(name => [name, {type: 'string', multiple: true} as const])),
	config: {type: 'string', short: 'c'},
	format: {type: 'string', short: 'f'},
	'output-file': {type: 'string', short: 'o'},
} as const;

/** The script says which files count, and by which config. Nothing in it is run. */
function settingsFromScript(
	files: ProjectFiles,
	root: string,
): Omit<EslintSetup, keyof HostSetup | 'isFlat' | 'nestedRoots'> {
	const nextWords = wordsInScripts(files, root, 'next');
	const args = wordsInScripts(files, root, 'eslint') ?? (nextWords?.[0] === 'lint' ? NEXT_LINT : []);
	const {values, positionals} = parseArgs({args, options: OPTIONS, strict: false});
	const given = (name: string) => stringsIn((values as Record<string, unknown>)[name]);
	const patterns = positionals.filter(word => !/[$`]/.test(word));
	return {
		patterns: patterns.length > 0 ? patterns : ['.'],
		extensions: given('ext').flatMap(list => list.split(',').map(end => end.replace(/^\.?/, '.'))),
		config: given('config')[0],
		ignorePath: given('ignore-path')[0],
		ignorePatterns: given('ignore-pattern'),
		reportsUnusedDirectives: 'report-unused-disable-directives' in values,
	};
}

export const eslint: ServerAdapter = {
	name: 'eslint',
	language: 'typescript',
	languageIds: {...SCRIPT_LANGUAGE_IDS, ...COMPONENT_LANGUAGE_IDS},
	rootMarkers: [...FLAT, ...LEGACY, ...OTHER_CONFIGS, 'package.json'],
	// A config can have ESLint lint files of any kind.
	hasUnknownInputs: true,
	isLinter: true,
	runsNoUntrustedCode: true,
	install: 'Run "npm install", or "npm install --save-dev eslint". It needs ESLint 8 or later.',
	whyLeftOut: "excluded by ESLint's configuration",
	plan(files, sources) {
		const inManifest = markersUpward(files, ['package.json']).filter(
			manifest => manifestIn(files, parentOf(manifest)).eslintConfig,
		);
		const found = [...markersUpward(files, [...FLAT, ...LEGACY]), ...inManifest];
		const flatFolders = found.filter(config => FLAT.includes(basename(config))).map(parentOf);
		return lintRoots(files, sources, found, 'eslint').map(({root, files: own, nestedRoots}): ServerPlan => {
			const installed = installedPackage(files, root, 'eslint');
			if (!installed || majorOf(installed) < 8)
				return planWithoutProcess(root, own, plugAndPlayObstacle(files, root));
			const isFlat = files.foldersToTop(root).some(folder => flatFolders.includes(folder));
			const settings = {...settingsFromScript(files, root), isFlat, nestedRoots};
			const setup: EslintSetup = {...hostSetup(files, installed.folder), ...settings};
			const configs = configPlaces(files, [...FLAT, ...LEGACY, ...OTHER_CONFIGS]);
			const isNear = (config: string) =>
				isWithin(files.absolute(root), config) || isWithin(parentOf(config), files.absolute(root));
			return {
				root,
				files: own,
				launch: hostLaunch(files, 'eslint', setup),
				identity: JSON.stringify([setup, installed.version]),
				configs: [
					...configs.filter(isNear),
					...(settings.ignorePath ? [files.absolute(root, settings.ignorePath)] : []),
				],
				// Otherwise typescript-eslint takes CI for a single run, and never reads a file twice.
				setup: () => ({environment: {TSESTREE_SINGLE_RUN: 'false', JITI_FS_CACHE: 'false'}}),
				createChecker: context => hostedChecker(context, setup, file => isWithin(context.project, file)),
			};
		});
	},
};
