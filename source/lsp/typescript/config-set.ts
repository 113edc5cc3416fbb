/** The configs that one TypeScript server checks. Paths are absolute. */
import {existsSync} from 'node:fs';
import {reachable} from '../../base/reachable.js';
import {referencesOf} from './config-chain.js';

export interface ConfigSet {
	/** Empty for a project that has none. */
	configs: string[];
	/** Configs that another server checks. */
	foreignConfigs: string[];
}

/** The server's configs and all that their `references` lead to, as they are on disk now. */
export const withReferenced = ({configs, foreignConfigs}: ConfigSet): Set<string> =>
	reachable(configs, config =>
		referencesOf(config).filter(each => !foreignConfigs.includes(each) && existsSync(each)),
	);
