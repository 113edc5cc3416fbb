/** ESLint: the project's own, kept running, as its scripts call it. Runs only where the project configures or calls it. */
import {basename} from 'node:path';
import {stringsIn} from '../../checks/files/config-text.js';
import {configPlaces, markersUpward} from '../../checks/files/roots.js';
import {hostedChecker, hostLaunch, hostSetup} from '../../checks/host/hosted-checker.js';
import {planWithoutProcess, type ServerAdapter, type ServerPlan} from '../../checks/servers/adapter.js';
import {isWithin, parentOf} from '../../system/paths.js';
import {lintRoots} from '../javascript/lint-roots.js';
import {installedPackage, majorOf, manifestIn, plugAndPlayObstacle} from '../javascript/packages.js';
import {SCRIPT_LANGUAGE_IDS} from '../javascript/scripts.js';
import {COMPONENT_LANGUAGE_IDS} from '../typescript/frameworks/components.js';
import type {EslintSetup} from './api.js';
import {eslintCalls, eslintRuns} from './runs.js';

const FLAT = ['js', 'mjs', 'cjs', 'ts', 'mts', 'cts'].map(end => `eslint.config.${end}`);
const LEGACY = ['', '.js', '.cjs', '.json', '.yaml', '.yml'].map(end => `.eslintrc${end}`);
/** Prettier's plugin reads its configs on a thread of its own, unseen. */
const OTHER_CONFIGS = [
	...['.eslintignore', '.editorconfig', '.prettierignore'],
	...['', '.json', '.yaml', '.yml', '.js', '.cjs', '.mjs'].map(end => `.prettierrc${end}`),
	...['js', 'cjs', 'mjs'].map(end => `prettier.config.${end}`),
];
export const eslint: ServerAdapter = {
	name: 'eslint',
	language: 'typescript',
	languageIds: {...SCRIPT_LANGUAGE_IDS, ...COMPONENT_LANGUAGE_IDS},
	rootMarkers: [...FLAT, ...LEGACY, ...OTHER_CONFIGS, 'package.json'],
	// A config can have ESLint lint files of any kind.
	hasUnknownInputs: true,
	isLinter: true,
	runsNoUntrustedCode: true,
	statesAllInputs: true,
	install: 'Run "npm install", or "npm install --save-dev eslint". It needs ESLint 8 or later.',
	whyLeftOut: "excluded by ESLint's configuration",
	plan(files, sources) {
		const inManifest = markersUpward(files, ['package.json']).filter(
			manifest => manifestIn(files, parentOf(manifest)).eslintConfig,
		);
		const found = [...markersUpward(files, [...FLAT, ...LEGACY]), ...inManifest];
		const flatFolders = found.filter(config => FLAT.includes(basename(config))).map(parentOf);
		return lintRoots(files, sources, found, eslintCalls(files)).map((lintRoot): ServerPlan => {
			const {root, files: own, calls} = lintRoot;
			const installed = installedPackage(files, root, 'eslint');
			if (!installed || majorOf(installed) < 8)
				return planWithoutProcess(root, own, plugAndPlayObstacle(files, root));
			const {runs, standsFor, env} = eslintRuns(files, root, calls);
			const hasFlat = runs.some(({options}) =>
				files.foldersToTop(options.cwd).some(each => flatFolders.includes(each)),
			);
			const hasLegacy = files.foldersToTop(root).some(folder => found.some(config => parentOf(config) === folder));
			const isFlatByDefault = hasFlat || (!hasLegacy && majorOf(installed) >= 9);
			const isFlat = env.ESLINT_USE_FLAT_CONFIG ? env.ESLINT_USE_FLAT_CONFIG === 'true' : isFlatByDefault;
			// Before ESLint 10, one flat config holds for all that a call names, whatever a package has of its own.
			const lintsNested = calls.length > 0 && isFlat && majorOf(installed) < 10;
			const nestedRoots = lintsNested ? [] : lintRoot.nestedRoots;
			const setup: EslintSetup = {...hostSetup(files, installed.folder), runs, env, isFlat, nestedRoots};
			const named = runs.flatMap(({options: {cwd, config, ignorePath}, suppressionsFile}) =>
				stringsIn([config, ignorePath, suppressionsFile]).map(path => files.absolute(cwd, path)),
			);
			const configs = configPlaces(files, [...FLAT, ...LEGACY, ...OTHER_CONFIGS]);
			const isNear = (config: string) =>
				isWithin(files.absolute(root), config) || isWithin(parentOf(config), files.absolute(root));
			return {
				root,
				files: own,
				launch: hostLaunch(files, 'eslint', setup),
				identity: JSON.stringify([setup, installed.version]),
				configs: [...configs.filter(isNear), ...named],
				standsFor,
				// Otherwise typescript-eslint takes CI for a single run, and never reads a file twice.
				setup: () => ({environment: {TSESTREE_SINGLE_RUN: 'false', JITI_FS_CACHE: 'false'}}),
				createChecker: context => hostedChecker(context, setup, file => isWithin(context.project, file)),
			};
		});
	},
};
