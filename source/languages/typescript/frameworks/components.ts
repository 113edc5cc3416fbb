/** The frameworks whose components plain TypeScript cannot read. */
import {extname} from 'node:path';

export interface Framework {
	name: 'astro' | 'svelte' | 'vue';
	/** The package that checks its components, together with the scripts around them. */
	checker: string;
	leastVersion: number;
}

/** Where several check one program, the first reports on its scripts. */
export const FRAMEWORKS: readonly Framework[] = [
	{name: 'astro', checker: '@astrojs/check', leastVersion: 0},
	{name: 'svelte', checker: 'svelte-check', leastVersion: 3},
	{name: 'vue', checker: 'vue-tsc', leastVersion: 2},
];

export const COMPONENT_LANGUAGE_IDS = Object.fromEntries(FRAMEWORKS.map(({name}) => [`.${name}`, name]));

export const isComponent = (path: string): boolean => extname(path) in COMPONENT_LANGUAGE_IDS;
