/** The configs that one TypeScript server checks. Paths are absolute. */
import {existsSync} from 'node:fs';
import {dirname, resolve} from 'node:path';

export interface Workspace {
	/** Empty for a project that has none. */
	configs: string[];
	/** Configs that another server checks. */
	foreignConfigs: string[];
}

/** The configs behind a config's `references` that this server should check too. */
export const referencedConfigs = (
	{foreignConfigs}: Workspace,
	config: string,
	references: readonly {path: string}[],
): string[] =>
	references
		.map(({path}) => resolve(dirname(config), path, path.endsWith('.json') ? '' : 'tsconfig.json'))
		.filter(referenced => !foreignConfigs.includes(referenced) && existsSync(referenced));
