/** What the project's scripts have tsc, tsgo and vue-tsc compile. */
import {dirname, join, relative} from 'node:path';
import {ownCommand, plainCall, plainCommand} from '../../../checks/commands/flags.js';
import {projectCalls} from '../../../checks/commands/project-calls.js';
import type {OwnCommand, ScriptCall} from '../../../checks/commands/types.js';
import type {ProjectFiles} from '../../../checks/files/project-files.js';
import {placesUpward} from '../../../checks/files/roots.js';
import {addNew, memoized} from '../../../system/collections.js';
import {angularBuilds} from '../../angular/builds.js';
import {type Compilation, configChain, withReferenced} from '../config-chain.js';
import {readTscArguments, type TscArguments} from './tsc-arguments.js';

const COMPILERS = ['tsc', 'tsgo', 'vue-tsc'];

export interface CalledCompilation extends Compilation {
	program: string;
	/** That of the config, or else of the call. Relative to the project. */
	folder: string;
	command: OwnCommand;
}

/** The config's chain, read so that a change to any of its files brings a new plan. */
export function plannedChain(files: ProjectFiles, config: string) {
	const chain = configChain(config);
	for (const each of chain.configs) files.text(each);
	return chain;
}

/** The absolute path of the config that a tool finds by itself. */
export function nearestConfig(files: ProjectFiles, folder: string, names: string[]): string | undefined {
	const found = placesUpward(files, folder, names).find(place => files.exists(place));
	return found && files.absolute(found);
}

/** Empty if the flags check nothing other than the config does, so that the call needs no program of its own. */
function wordsBeyond(files: ProjectFiles, config: string | undefined, {options}: TscArguments): string[] {
	const written = config && options.length > 0 ? plannedChain(files, config).options : {};
	const declared = {...(written.composite === true && {declaration: true}), ...written};
	const own = new Map(
		Object.entries(declared).map(([name, value]) => [name.toLowerCase(), `${value}`.toLowerCase()]),
	);
	const differs = options.some(
		({name, value, isAboutEmit}) => !isAboutEmit && own.get(name) !== value.toLowerCase(),
	);
	return differs || !config ? options.flatMap(({name, value}) => [`--${name}`, value]) : [];
}

function configsOf(files: ProjectFiles, call: ScriptCall, {isBuild, project, positionals}: TscArguments): string[] {
	const configAt = (path: string) => (files.exists(path, 'tsconfig.json') ? join(path, 'tsconfig.json') : path);
	if (project) return [configAt(project)];
	if (isBuild && positionals.length > 0) return positionals.map(configAt);
	const nearest = positionals.length === 0 && nearestConfig(files, call.folder, ['tsconfig.json']);
	return nearest ? [nearest] : [];
}

function compilationsOf(files: ProjectFiles, call: ScriptCall): CalledCompilation[] {
	const read = readTscArguments(call.args, files.absolute(call.folder));
	if (read.checksNothing || call.getsFiles) return [];
	const named = configsOf(files, call, read);
	const configs = named.filter(config => files.exists(config));
	const absent = named.filter(config => !configs.includes(config)).map(config => files.relative(config));
	const common = {program: call.program, command: ownCommand(call, [...read.unfollowed, ...absent])};
	if (configs.length === 0) {
		const sources = named.length === 0 ? read.positionals : [];
		const words = sources.length > 0 ? [...wordsBeyond(files, undefined, read), ...sources] : [];
		return [{...common, folder: call.folder, config: undefined, words}];
	}
	return Array.from(withReferenced({configs, foreignConfigs: []}), config => {
		// Its references are inputs of the plan.
		files.text(config);
		const words = read.isBuild || configs.includes(config) ? wordsBeyond(files, config, read) : [];
		return {...common, folder: files.relative(dirname(config)), config, words};
	});
}

/** Angular's compiler gives all the errors of `tsc`, and sidelight's checker for Angular leaves those to this one. */
export const compilerCalls = (files: ProjectFiles): ScriptCall[] => [
	...projectCalls(files, ...COMPILERS),
	...angularBuilds(files)
		.filter(({config}) => files.exists(config))
		.map(({root, config}) => plainCall('tsc', root, '-p', relative(files.absolute(root), files.absolute(config)))),
];

/** One for each call and each config that it names or refers to. One with no config and no words compiles nothing. */
export const calledCompilations = memoized(
	(files: ProjectFiles) => compilerCalls(files).flatMap(call => compilationsOf(files, call)),
	new WeakMap(),
);

export function distinctCompilations(all: readonly Compilation[]): Compilation[] {
	const seen = new Set<string>();
	return all.map(({config, words}) => ({config, words})).filter(each => addNew(seen, JSON.stringify(each)));
}

export const commandsOf = (called: readonly {command: OwnCommand}[]): OwnCommand[] => [
	...new Set(called.map(({command}) => command)),
];

/** For a config that no script names. */
export function plainCommandFor(program: string, files: ProjectFiles, config: string): OwnCommand {
	const path = files.relative(config);
	return plainCommand(`${program} --noEmit${path === 'tsconfig.json' ? '' : ` -p ${path}`}`);
}
