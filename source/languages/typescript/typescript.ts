/** TypeScript and JavaScript: one process for each TypeScript that the project's configs compile with. */
import {extname} from 'node:path';
import {plainCommand} from '../../checks/commands/flags.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {nearestHolding} from '../../checks/files/roots.js';
import {
	type CheckerContext,
	planWithoutProcess,
	type ServerAdapter,
	type ServerPlan,
} from '../../checks/servers/adapter.js';
import {type HoldBackRule, withHeldBackProblems} from '../../checks/toolkit/held-back-problems.js';
import {memoized} from '../../system/collections.js';
import {parentOf} from '../../system/paths.js';
import {plugAndPlayObstacle} from '../javascript/packages.js';
import {SCRIPT_LANGUAGE_IDS} from '../javascript/scripts.js';
import {areMinority} from '../minority.js';
import type {CalledCompilation} from './commands/compilations.js';
import {calledCompilations, commandsOf} from './commands/compilations.js';
import {serverFor} from './compiler-servers.js';
import {planConfigs} from './config-plans.js';
import {claimsIn} from './frameworks/claims.js';
import {COMPONENT_LANGUAGE_IDS} from './frameworks/components.js';
import {bundledTypeScript} from './installations.js';
import {withMissingParts} from './missing/held-back.js';
import {DENO_CONFIGS, denoRootFinder, projectConfigs, TS_CONFIGS} from './project-configs.js';

const BUILT_OR_BORROWED = /(^|\/)(\.[^/]+|dist|build|out|coverage|target|vendor)\/|\.min\.js$/;

/** Ways of saying that a module, its types or one of its exports is missing. */
const UNREADABLE_IMPORT = [2305, 2307, 2614, 2882, 6263, 7016];

/** Without the framework's checker, TypeScript cannot see into a component, and says that it or its exports are missing. */
const COMPONENT_IMPORTS: HoldBackRule = {
	reason:
		'it imports components, which only vue-tsc, svelte-check or @astrojs/check can read; "sidelight doctor" says what to install',
	paths: [],
	covers: (_, {code, message}) =>
		UNREADABLE_IMPORT.includes(Number(code)) && /\.(vue|svelte|astro)['"]/.test(message),
};

/** With no config, scripts are checked unless they are the few in a project of another language. */
function planWithoutConfig(files: ProjectFiles, scripts: string[]): ServerPlan[] {
	const packageOf = nearestHolding(files.named(['package.json']));
	const isMainLanguage = !areMinority(files, scripts);
	const belongs = (path: string) =>
		isMainLanguage || extname(path).includes('ts') || packageOf(parentOf(path)) !== undefined;
	const loose = scripts.filter(path => !BUILT_OR_BORROWED.test(path) && belongs(path));
	if (loose.length === 0) return [];
	const obstacle = plugAndPlayObstacle(files, '');
	if (obstacle) return [planWithoutProcess('', loose, obstacle)];
	const server = serverFor(bundledTypeScript(), {configs: [], foreignConfigs: []});
	const createChecker = (context: CheckerContext) => withMissingParts(context, files, server.createChecker);
	return [{root: '', files: loose, ...server, standsFor: [plainCommand('tsc --noEmit')], createChecker}];
}

/** A call whose config or files cannot be told has no plan of its own, and must still be named. */
function withIdleCalls(plans: ServerPlan[], called: readonly CalledCompilation[]): ServerPlan[] {
	const idle = called.filter(
		({config, words, command}) => !config && words.length === 0 && command.unfollowed.length > 0,
	);
	const [first, ...rest] = plans;
	return first ? [{...first, standsFor: [...(first.standsFor ?? []), ...commandsOf(idle)]}, ...rest] : [];
}

function withComponentImportsHeldBack(plan: ServerPlan): ServerPlan {
	const createChecker = (context: CheckerContext) =>
		withHeldBackProblems(context, () => [COMPONENT_IMPORTS], plan.createChecker);
	return {...plan, identity: `${plan.identity} with components`, createChecker};
}

export const typescript: ServerAdapter = {
	name: 'typescript',
	language: 'typescript',
	languageIds: SCRIPT_LANGUAGE_IDS,
	rootMarkers: [...TS_CONFIGS, ...DENO_CONFIGS, 'package.json', 'angular.json', 'project.json'],
	alsoPlansBy: Object.keys(COMPONENT_LANGUAGE_IDS),
	runsNoUntrustedCode: true,
	statesAllInputs: true,
	install: 'Run "npm install" again, without --omit=optional: TypeScript 7 needs its package for this platform.',
	whyLeftOut: 'not part of any tsconfig.json or jsconfig.json',
	plan(files, sources, disabled) {
		const denoRootOf = memoized(denoRootFinder(files));
		const isForNode = (path: string) => denoRootOf(parentOf(path)) === undefined;
		const scripts = sources.filter(isForNode);
		const configs = projectConfigs(files, scripts).filter(isForNode);
		const called = calledCompilations(files).filter(({folder}) => denoRootOf(folder) === undefined);
		const claims = claimsIn(files, disabled);
		const configured = planConfigs(files, {configs, called, claims}, scripts);
		const planned = new Set(configured.flatMap(plan => plan.files));
		const isNamed = called.some(({config}) => config) || claims.some(claim => claim.configs.length > 0);
		const others = configs.length > 0 || isNamed ? [] : scripts.filter(path => !planned.has(path));
		const plans = withIdleCalls([...configured, ...planWithoutConfig(files, others)], called);
		const hasComponents = files.withExtensions(Object.keys(COMPONENT_LANGUAGE_IDS)).length > 0;
		return hasComponents ? plans.map(withComponentImportsHeldBack) : plans;
	},
};
