/** The calls of `svelte-check` and `astro check` in the project's scripts. */
import {type Flags, type KnownFlags, readFlags} from '../../../checks/commands/flags.js';
import {projectCalls} from '../../../checks/commands/project-calls.js';
import type {ScriptCall} from '../../../checks/commands/types.js';
import type {ProjectFiles} from '../../../checks/files/project-files.js';
import {TS_CONFIGS} from '../project-configs.js';
import {nearestConfig} from './compilations.js';

const SVELTE: KnownFlags = {
	followed: `workspace= tsconfig= no-tsconfig ignore= config= fail-on-warnings compiler-warnings= diagnostic-sources=
		threshold=`,
	harmless: 'output= watch preserveWatchOutput incremental color no-color',
};
const ASTRO: KnownFlags = {
	followed: 'root= tsconfig= minimumFailingSeverity= minimum-failing-severity= minimumSeverity= minimum-severity=',
	// These concern the types that it generates first.
	harmless: 'watch|w preserveWatchOutput noSync no-sync config= mode= force yes|y verbose silent',
};

export interface FrameworkCall {
	/** The folder that is checked, relative to the project. */
	root: string;
	/** Absolute. */
	config: string | undefined;
	flags: Flags;
}

function frameworkCall(files: ProjectFiles, call: ScriptCall, known: KnownFlags): FrameworkCall {
	const flags = readFlags(call, known);
	const root = files.relative(files.absolute(call.folder, flags.last('workspace') ?? flags.last('root') ?? ''));
	const named = flags.last('tsconfig');
	if (flags.has('no-tsconfig')) return {root, config: undefined, flags};
	return {root, config: named ? files.absolute(root, named) : nearestConfig(files, root, TS_CONFIGS), flags};
}

export function frameworkCalls(files: ProjectFiles, framework: string): FrameworkCall[] {
	if (framework === 'svelte')
		return projectCalls(files, 'svelte-check').map(call => frameworkCall(files, call, SVELTE));
	const calls = framework === 'astro' ? projectCalls(files, 'astro', 'astro-check') : [];
	return calls
		.filter(({program, args}) => program === 'astro-check' || args.includes('check'))
		.map(call => frameworkCall(files, call, ASTRO));
}
