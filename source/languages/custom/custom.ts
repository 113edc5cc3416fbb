/** Adapters for the servers that the user names. */
import {basename} from 'node:path';
import {inProject, onPath} from '../../checks/files/find-program.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import type {CheckerContext, ServerAdapter} from '../../checks/servers/adapter.js';
import type {CustomServer} from '../../model/config.js';
import {addNew} from '../../system/collections.js';
import {BUILT_IN} from '../registry.js';
import {LANGUAGES_WITHOUT_ADAPTER} from '../without-adapter.js';
import {CUSTOM_CAPABILITIES, customChecker} from './custom-checker.js';

function findCommand(files: ProjectFiles, [name = '', ...words]: readonly string[]): string[] | undefined {
	const program = name.includes('/') ? files.absolute(name) : (onPath(files, name) ?? inProject(files, '', name));
	return program && files.isProgram(program) ? [program, ...words] : undefined;
}

const usualLanguageId = (extension: string): string =>
	BUILT_IN.find(({languageIds}) => extension in languageIds)?.languageIds[extension] ??
	LANGUAGES_WITHOUT_ADAPTER[extension] ??
	extension.slice(1);

function customAdapter(server: CustomServer, name: string): ServerAdapter {
	const {command, extensions, languageId, settings, initializationOptions} = server;
	const languageIds = Object.fromEntries(extensions.map(each => [each, languageId ?? usualLanguageId(each)]));
	return {
		name,
		language: Object.values(languageIds)[0] ?? name,
		languageIds,
		rootMarkers: [],
		hasUnknownInputs: true,
		install: `Put ${command[0]} on PATH, or correct its command in --server or in "servers" in the config.`,
		whyLeftOut: 'cannot be read',
		plan(files, sources) {
			const found = findCommand(files, command);
			const launch = found && ({command: found, origin: 'config'} as const);
			const setup = () => ({capabilities: CUSTOM_CAPABILITIES, settings, initializationOptions});
			const createChecker = (context: CheckerContext) => customChecker(context, languageIds, settings);
			return [{root: '', files: sources, launch, setup, createChecker}];
		},
	};
}

/** Each adapter gets a name that no other server has. */
export function customAdapters(
	servers: readonly CustomServer[],
	others: readonly ServerAdapter[],
): ServerAdapter[] {
	const taken = new Set(others.map(({name}) => name));
	return servers.map(server => {
		const wanted = server.name ?? basename(server.command[0] ?? 'server');
		let name = wanted;
		for (let number = 2; !addNew(taken, name); number++) name = `${wanted}-${number}`;
		return customAdapter(server, name);
	});
}
