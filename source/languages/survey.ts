import {basename} from 'node:path';
import {ProjectFiles} from '../checks/files/project-files.js';
import {plansOf} from '../checks/servers/plans.js';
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
		plansOf(adapter, files, disabled).map(({root: folder, files: own, launch, obstacle}) => {
			const {name, language, install} = adapter;
			const found = launch && {command: [...launch.command], origin: launch.origin};
			return {name, language, root: folder, files: own.length, ...found, install, obstacle};
		}),
	);
}

/** The checkers that the project calls for and that are turned off, or that sidelight has no adapter for. */
export function unusedCheckers(root: string, config: ServerConfig, paths: readonly string[]): ErrorMessage[] {
	const files = new ProjectFiles(root, paths);
	const turnedOff = BUILT_IN.filter(
		adapter => config.disabledServers.includes(adapter.name) && plansOf(adapter, files, []).length > 0,
	);
	const customPrograms = config.servers.map(({command}) => basename(command[0] ?? ''));
	const withoutAdapter = otherCheckers(files).filter(({name, server}) => {
		const isBuiltIn = BUILT_IN.some(adapter => adapter.name === name.toLowerCase());
		const isCustom = customPrograms.some(program => program === server?.command.split(' ')[0]);
		return !isBuiltIn && !isCustom;
	});
	return [
		...turnedOff.map(({name}) => ({
			cause: `${name} is turned off, though the project calls for it.`,
			nextStep: 'To run it, take it out of disabledServers in the config.',
		})),
		...withoutAdapter.map(({name, config: configFile, server}) => ({
			cause: `${name} is set up in ${configFile}, and sidelight does not run it.`,
			nextStep: server
				? `Add it with --server "${server.command}" --extensions ${server.extensions}.`
				: 'Run it yourself: a clean check says nothing of what it would find.',
		})),
	];
}
