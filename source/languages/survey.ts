import {ProjectFiles} from '../checks/files/project-files.js';
import {plansOf, turnedOff} from '../checks/servers/plans.js';
import {groupBy} from '../system/collections.js';
import type {ErrorMessage} from '../system/errors.js';
import type {ServerConfig} from './languages-for.js';
import {languagesFor} from './languages-for.js';
import {otherCheckers} from './other-checkers.js';
import {BUILT_IN} from './registry.js';

/** The servers that these files call for, and where each was found. Starts nothing. */
export function surveyServers(root: string, config: ServerConfig, paths: readonly string[]) {
	const files = new ProjectFiles(root, paths);
	const {adapters, disabled} = languagesFor(config);
	return adapters.flatMap(adapter =>
		plansOf(adapter, files, disabled).map(
			({root: folder, files: own, launch, obstacle, isSide, standsFor = []}) => {
				const {name, language, install} = adapter;
				const found = launch && {command: [...launch.command], origin: launch.origin};
				return {name, language, root: folder, files: own.length, ...found, install, obstacle, isSide, standsFor};
			},
		),
	);
}

/** The checkers that the project calls for and that are turned off, or that sidelight has no adapter for. */
export function unusedCheckers(root: string, config: ServerConfig, paths: readonly string[]): ErrorMessage[] {
	const files = new ProjectFiles(root, paths);
	const unrun = groupBy(otherCheckers(files, config.servers, config.disabledServers), ({name}) => name);
	return [
		...turnedOff(BUILT_IN, files, config.disabledServers).map(name => ({
			cause: `${name} is turned off, though the project calls for it.`,
			nextStep: 'To run it, take it out of disabledServers in the config.',
		})),
		...[...unrun.values()]
			.flatMap(places => places.slice(0, 1))
			.map(({name, file, server, extensions}) => ({
				cause: `${name} is set up in ${file} and sidelight does not run it, so an edit to its files makes a check incomplete.`,
				nextStep: server
					? `Add it with --server "${server}" --extensions ${extensions.map(end => end.slice(1))}.`
					: `Run it yourself. To have a ✓ without it, put "${name}" in disabledServers.`,
			})),
	];
}
