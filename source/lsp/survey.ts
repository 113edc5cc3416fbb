import {adaptersFor} from './plans.js';
import {ProjectFiles} from './project-files.js';
import type {ServerOptions} from './types.js';

/** The servers that these files call for, and where each was found. Starts nothing. One that is not installed has no `command`. */
export function surveyServers(
	{root, custom, disabled}: Pick<ServerOptions, 'root' | 'custom' | 'disabled'>,
	paths: readonly string[],
) {
	const files = new ProjectFiles(root, paths);
	return adaptersFor(custom, disabled).flatMap(adapter =>
		adapter.plan(files, disabled).map(plan => ({
			name: adapter.name,
			language: adapter.language,
			root: plan.root,
			files: plan.files.length,
			...(plan.launch && {command: [...plan.launch.command], origin: plan.launch.origin}),
			install: adapter.install,
		})),
	);
}
