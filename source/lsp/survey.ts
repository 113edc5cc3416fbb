import {TroubleError} from '../base/trouble.js';
import {adaptersFor, plansOf} from './plans.js';
import {ProjectFiles} from './project-files.js';
import type {ServerOptions} from './types.js';

/** The servers that these files call for, and where each was found. Starts nothing. One that is not installed has no `command`. */
export function surveyServers(
	{root, custom, disabled}: Pick<ServerOptions, 'root' | 'custom' | 'disabled'>,
	paths: readonly string[],
) {
	const files = new ProjectFiles(root, paths);
	return adaptersFor(custom, disabled).flatMap(adapter =>
		plansOf(adapter, files, disabled).map(({root: folder, files: own, launch, bug}) => {
			if (bug) throw new TroubleError(bug);
			const {name, language, install} = adapter;
			const found = launch && {command: [...launch.command], origin: launch.origin};
			return {name, language, root: folder, files: own.length, ...found, install};
		}),
	);
}
