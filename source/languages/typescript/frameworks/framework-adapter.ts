/** What the adapters of Vue, Svelte and Astro share: one process for each folder with a config and components. */

import {plainCall, readFlags} from '../../../checks/commands/flags.js';
import type {OwnCommand} from '../../../checks/commands/types.js';
import type {ProjectFiles} from '../../../checks/files/project-files.js';
import {nearestHolding} from '../../../checks/files/roots.js';
import {hostedChecker, hostLaunch, hostSetup} from '../../../checks/host/hosted-checker.js';
import type {HostSetup} from '../../../checks/host/protocol.js';
import type {CheckerContext} from '../../../checks/servers/adapter.js';
import {planWithoutProcess, type ServerAdapter, type ServerPlan} from '../../../checks/servers/adapter.js';
import {groupBy} from '../../../system/collections.js';
import {parentOf} from '../../../system/paths.js';
import {plugAndPlayObstacle} from '../../javascript/packages.js';
import {SCRIPT_LANGUAGE_IDS} from '../../javascript/scripts.js';
import type {FrameworkCall} from '../commands/framework-calls.js';
import {frameworkCalls} from '../commands/framework-calls.js';
import {sideConfigs} from '../commands/side-configs.js';
import {configChain} from '../config-chain.js';
import {withMissingParts} from '../missing/held-back.js';
import {projectConfigs, TS_CONFIGS} from '../project-configs.js';
import {type Claim, claimsIn} from './claims.js';
import {COMPONENT_LANGUAGE_IDS, type Framework} from './components.js';
import {missingTypesObstacle, withGeneratedTypes} from './generated-types.js';
import {generatorsFor} from './generators.js';

/** The frameworks' checkers say nothing until they have been through the whole project. */
const SILENCE_LIMIT_MS = 600_000;

/** What one process checks. */
export interface FrameworkRun<Options = object> {
	/** Absolute paths. */
	configs: string[];
	/** What the host is told besides its `HostSetup`. */
	options: Options;
	standsFor: OwnCommand[];
	isSide?: boolean;
}

interface FrameworkAdapter<Setup extends HostSetup = HostSetup> {
	name: Framework['name'];
	runsNoUntrustedCode: boolean;
	statesAllInputs?: boolean;
	install: string;
	/** Configs that the checker reads without going through Node. */
	otherConfigs?: string[];
	/** `isSide` says that no script uses the folder's own config. Runs with the same options share a process. */
	runs(files: ProjectFiles, claim: Claim, isSide: boolean): FrameworkRun<Omit<Setup, keyof HostSetup>>[];
}

function plansFor(
	adapter: FrameworkAdapter,
	files: ProjectFiles,
	claim: Claim,
	{own, hasScripts, isSide}: {own: string[]; hasScripts: boolean; isSide: boolean},
): ServerPlan[] {
	const {root, checker} = claim;
	if (!checker) return [{...planWithoutProcess(root, own, plugAndPlayObstacle(files, root)), isSide}];
	const runs = [...groupBy(adapter.runs(files, claim, isSide), ({options}) => JSON.stringify(options)).values()];
	if (runs.length === 0) {
		const cause = `No tsconfig.json or jsconfig.json includes these ${adapter.name} files.`;
		const nextStep = `Add one, or put "${adapter.name}" in disabledServers.`;
		return [planWithoutProcess(root, own, {cause, nextStep, isNotice: true})];
	}
	return runs.map((alike, index) => {
		const {configs, options, isSide} = alike[0] as FrameworkRun;
		const standsFor = alike.flatMap(run => run.standsFor);
		const variant = isSide ? 'side' : `${index || ''}`;
		const generators = generatorsFor(files, configs);
		const obstacle = missingTypesObstacle(files, generators);
		if (obstacle)
			return {...planWithoutProcess(root, own, {...obstacle, isNotice: isSide}), variant, isSide, standsFor};

		const setup = {...hostSetup(files, checker.folder), ...options};
		const isWanted = (file: string) => hasScripts || file.endsWith(`.${adapter.name}`);
		const hosted = (context: CheckerContext) => hostedChecker(context, setup, isWanted);
		return {
			root,
			variant,
			isSide,
			standsFor,
			files: own,
			launch: hostLaunch(files, adapter.name, setup),
			identity: JSON.stringify([setup, checker.version, hasScripts, generators.length]),
			configs: [
				...configs.flatMap(each => configChain(each).configs),
				...(adapter.otherConfigs ?? []).map(name => files.absolute(root, name)),
			],
			silenceLimitMs: SILENCE_LIMIT_MS,
			createChecker: context =>
				withGeneratedTypes(context, generators, inner => withMissingParts(inner, files, hosted)),
		};
	});
}

/** The scripts' calls of svelte-check or `astro check` for a folder, or else the plain one with its config. */
export function callsFor(files: ProjectFiles, {framework, root, configs}: Claim, plain: string): FrameworkCall[] {
	const calls = frameworkCalls(files, framework.name).filter(call => call.root === root);
	const [program = '', ...args] = plain.split(' ');
	const flags = readFlags(plainCall(program, root, ...args), {followed: '', harmless: ''});
	return calls.length > 0 || configs.length === 0 ? calls : [{root, config: configs[0], flags}];
}

export const frameworkAdapter = <Setup extends HostSetup>(adapter: FrameworkAdapter<Setup>): ServerAdapter => ({
	name: adapter.name,
	language: adapter.name,
	languageIds: {[`.${adapter.name}`]: adapter.name, ...SCRIPT_LANGUAGE_IDS},
	rootMarkers: [...TS_CONFIGS, 'package.json'],
	alsoPlansBy: Object.keys(COMPONENT_LANGUAGE_IDS),
	runsNoUntrustedCode: adapter.runsNoUntrustedCode,
	statesAllInputs: adapter.statesAllInputs,
	install: adapter.install,
	whyLeftOut: 'not part of any tsconfig.json or jsconfig.json',
	plan(files, sources, disabled) {
		if (!sources.some(path => path.endsWith(`.${adapter.name}`))) return [];
		const claims = claimsIn(files, disabled);
		const scripts = sources.filter(path => !path.endsWith(`.${adapter.name}`));
		const configs = projectConfigs(files, sources);
		const configFolderOf = nearestHolding(configs);
		const side = sideConfigs(
			files,
			configs.map(config => files.absolute(config)),
		);
		return claims
			.filter(({framework}) => framework.name === adapter.name)
			.flatMap(claim => {
				const sharingRoot = claims.filter(({root, configs}) => root === claim.root && configs.length > 0);
				const hasScripts = sharingRoot[0] === claim;
				const own = hasScripts ? scripts.filter(path => configFolderOf(parentOf(path)) === claim.root) : [];
				const isSide = TS_CONFIGS.some(name => side.has(files.absolute(claim.root, name)));
				return plansFor(adapter, files, claim, {own: [...claim.components, ...own], hasScripts, isSide});
			});
	},
});
