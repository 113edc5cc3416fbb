/** What the adapters of Vue, Svelte and Astro share: one process for each folder with a config and components. */

import type {ProjectFiles} from '../../../checks/files/project-files.js';
import {nearestHolding} from '../../../checks/files/roots.js';
import {hostedChecker, hostLaunch, hostSetup} from '../../../checks/host/hosted-checker.js';
import type {HostSetup} from '../../../checks/host/protocol.js';
import {planWithoutProcess, type ServerAdapter, type ServerPlan} from '../../../checks/servers/adapter.js';
import {parentOf} from '../../../system/paths.js';
import {plugAndPlayObstacle} from '../../javascript/packages.js';
import {SCRIPT_LANGUAGE_IDS} from '../../javascript/scripts.js';
import {configChain} from '../config-chain.js';
import {projectConfigs, TS_CONFIGS} from '../project-configs.js';
import {type Claim, claimsIn} from './claims.js';
import {COMPONENT_LANGUAGE_IDS, type Framework} from './components.js';
import {missingTypesObstacle, withGeneratedTypes} from './generated-types.js';
import {generatorsIn} from './generators.js';

/** The frameworks' checkers say nothing until they have been through the whole project. */
const SILENCE_LIMIT_MS = 600_000;

interface FrameworkAdapter<Setup extends HostSetup = HostSetup> {
	name: Framework['name'];
	runsNoUntrustedCode: boolean;
	install: string;
	/** Configs that the checker reads without going through Node. */
	otherConfigs?: string[];
	setup(common: HostSetup, configs: [string, ...string[]], files: ProjectFiles, root: string): Setup;
}

function planFor(
	adapter: FrameworkAdapter,
	files: ProjectFiles,
	claim: Claim,
	own: string[],
	hasScripts: boolean,
): ServerPlan {
	const {root, checker, configs} = claim;
	const [config, ...referenced] = configs;
	if (!checker) return planWithoutProcess(root, own, plugAndPlayObstacle(files, root));
	if (!config) {
		const cause = `No tsconfig.json or jsconfig.json includes these ${adapter.name} files.`;
		return planWithoutProcess(root, own, {
			cause,
			nextStep: `Add one, or put "${adapter.name}" in disabledServers.`,
			isNotice: true,
		});
	}
	const generators = generatorsIn(files, [root]);
	const obstacle = missingTypesObstacle(files, generators);
	if (obstacle) return planWithoutProcess(root, own, obstacle);

	const setup = adapter.setup(hostSetup(files, checker.folder), [config, ...referenced], files, root);
	const isWanted = (file: string) => hasScripts || file.endsWith(`.${adapter.name}`);
	return {
		root,
		files: own,
		launch: hostLaunch(files, adapter.name, setup),
		identity: JSON.stringify([setup, checker.version, hasScripts, generators.length]),
		configs: [
			...configs.flatMap(each => configChain(each).configs),
			...(adapter.otherConfigs ?? []).map(name => files.absolute(root, name)),
		],
		silenceLimitMs: SILENCE_LIMIT_MS,
		createChecker: context =>
			withGeneratedTypes(context, generators, inner => hostedChecker(inner, setup, isWanted)),
	};
}

export const frameworkAdapter = <Setup extends HostSetup>(adapter: FrameworkAdapter<Setup>): ServerAdapter => ({
	name: adapter.name,
	language: adapter.name,
	languageIds: {[`.${adapter.name}`]: adapter.name, ...SCRIPT_LANGUAGE_IDS},
	rootMarkers: [...TS_CONFIGS, 'package.json'],
	alsoPlansBy: Object.keys(COMPONENT_LANGUAGE_IDS),
	runsNoUntrustedCode: adapter.runsNoUntrustedCode,
	install: adapter.install,
	whyLeftOut: 'not part of any tsconfig.json or jsconfig.json',
	plan(files, sources, disabled) {
		if (!sources.some(path => path.endsWith(`.${adapter.name}`))) return [];
		const claims = claimsIn(files, disabled);
		const scripts = sources.filter(path => !path.endsWith(`.${adapter.name}`));
		const configFolderOf = nearestHolding(projectConfigs(files, sources));
		return claims
			.filter(({framework}) => framework.name === adapter.name)
			.map(claim => {
				const sharingRoot = claims.filter(({root, configs}) => root === claim.root && configs.length > 0);
				const hasScripts = sharingRoot[0] === claim;
				const own = hasScripts ? scripts.filter(path => configFolderOf(parentOf(path)) === claim.root) : [];
				return planFor(adapter, files, claim, [...claim.components, ...own], hasScripts);
			});
	},
});
