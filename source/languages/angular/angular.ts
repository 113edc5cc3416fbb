import type {ProjectFiles} from '../../checks/files/project-files.js';
import {hostedChecker, hostLaunch, hostSetup} from '../../checks/host/hosted-checker.js';
import {planWithoutProcess, type ServerAdapter, type ServerPlan} from '../../checks/servers/adapter.js';
import {type HoldBackRule, withHeldBackProblems} from '../../checks/toolkit/held-back-problems.js';
import {groupBy} from '../../system/collections.js';
import type {ErrorMessage} from '../../system/errors.js';
import {asFields} from '../../system/fields.js';
import {installedPackage, majorOf, manifestIn, plugAndPlayObstacle} from '../javascript/packages.js';
import {configChain} from '../typescript/config-chain.js';
import type {AngularSetup} from './angular.host.js';
import {type AngularBuild, angularBuilds, COMPILER_PACKAGE} from './builds.js';

/** The compiler says nothing until it has been through the whole project. */
const SILENCE_LIMIT_MS = 600_000;
const LEAST_VERSION = 15;

const NOT_INSTALLED: ErrorMessage = {
	cause: `Angular's templates need ${COMPILER_PACKAGE}, which is not installed; run "npm install".`,
	nextStep: `If package.json lacks it, run "npm install --save-dev ${COMPILER_PACKAGE}".`,
};
const TOO_OLD: ErrorMessage = {
	cause: `sidelight checks templates only with Angular ${LEAST_VERSION} or later; run "ng build" yourself.`,
	nextStep: 'Or put "angular" in disabledServers.',
};

/** `ngc` stops at an import that it cannot find, and never gets to the errors that follow from it in each component. */
function rulesForMissing(files: ProjectFiles, root: string): HoldBackRule[] {
	const isThere = (name: string) =>
		files.foldersToTop(root).some(above => files.exists(above, 'node_modules', name));
	const missing = Object.keys(asFields(manifestIn(files, root).dependencies)).find(name => !isThere(name));
	const reason = `templates cannot be checked while ${missing} is not installed; run "npm install"`;
	return missing ? [{reason, isInstall: true, paths: [], covers: (_, {code}) => `${code}`.startsWith('NG')}] : [];
}

function planFor(files: ProjectFiles, root: string, builds: AngularBuild[], sources: string[]): ServerPlan {
	const own = sources.filter(path => files.holds(root, path));
	const standsFor = builds.map(({command}) => command);
	const compiler = installedPackage(files, root, COMPILER_PACKAGE);
	if (!compiler || majorOf(compiler) < LEAST_VERSION) {
		const obstacle = compiler ? TOO_OLD : (plugAndPlayObstacle(files, root) ?? NOT_INSTALLED);
		return {...planWithoutProcess(root, own, obstacle), standsFor};
	}
	const configs = [...new Set(builds.map(({config}) => files.absolute(config)))];
	const setup: AngularSetup = {...hostSetup(files, compiler.folder), configs};
	const rules = rulesForMissing(files, root);
	return {
		root,
		files: own,
		launch: hostLaunch(files, 'angular', setup),
		identity: JSON.stringify([setup, compiler.version, rules]),
		configs: configs.flatMap(config => configChain(config).configs),
		standsFor,
		silenceLimitMs: SILENCE_LIMIT_MS,
		createChecker: context =>
			withHeldBackProblems(
				context,
				() => rules,
				inner => hostedChecker(inner, setup),
			),
	};
}

export const angular: ServerAdapter = {
	name: 'angular',
	language: 'angular',
	// Only the compiler knows which files are templates, so those are among its inputs.
	languageIds: {'.ts': 'typescript'},
	rootMarkers: ['angular.json', 'project.json', 'nx.json', 'package.json'],
	runsNoUntrustedCode: true,
	statesAllInputs: true,
	install: `Run "npm install --save-dev ${COMPILER_PACKAGE}".`,
	whyLeftOut: 'not part of any Angular build',
	plan(files, sources) {
		const byRoot = groupBy(angularBuilds(files), ({root}) => root);
		return Array.from(byRoot, ([root, builds]) => planFor(files, root, builds, sources));
	},
};
