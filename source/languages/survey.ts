import {basename} from 'node:path';
import {ProjectFiles} from '../checks/files/project-files.js';
import {adaptersFor, plansOf} from '../checks/servers/plans.js';
import type {ServerOptions} from '../checks/servers/types.js';
import type {ErrorMessage} from '../system/errors.js';
import {otherCheckers} from './other-checkers.js';
import {BUILT_IN} from './registry.js';

type Options = Pick<ServerOptions, 'root' | 'custom' | 'disabled'>;

/** The servers that these files call for, and where each was found. Starts nothing. One that is not installed has no `command`. */
export function surveyServers({root, custom, disabled}: Options, paths: readonly string[]) {
	const files = new ProjectFiles(root, paths);
	return adaptersFor(custom, disabled).flatMap(adapter =>
		plansOf(adapter, files, disabled).map(({root: folder, files: own, launch, obstacle}) => {
			const {name, language, install} = adapter;
			const found = launch && {command: [...launch.command], origin: launch.origin};
			return {name, language, root: folder, files: own.length, ...found, install, obstacle};
		}),
	);
}

/** The checkers that the project calls for and that are turned off, or that sidelight has no adapter for. */
export function unusedCheckers({root, custom, disabled}: Options, paths: readonly string[]): ErrorMessage[] {
	const files = new ProjectFiles(root, paths);
	const turnedOff = BUILT_IN.filter(
		adapter => disabled.includes(adapter.name) && plansOf(adapter, files, []).length > 0,
	);
	const named = custom.map(({command}) => basename(command[0] ?? ''));
	const others = otherCheckers(files).filter(
		({server}) => !server || !named.includes(server[0].replace(/ .*/, '')),
	);
	return [
		...turnedOff.map(({name}) => ({
			cause: `${name} is turned off, though the project calls for it.`,
			nextStep: 'To run it, take it out of disabledServers in the config.',
		})),
		...others.map(({name, config, server}) => ({
			cause: `${name} is set up in ${config}, and sidelight does not run it.`,
			nextStep: server
				? `Add it with --server "${server[0]}" --extensions ${server[1]}.`
				: 'Run it yourself: a clean check says nothing of what it would find.',
		})),
	];
}
