import type {Launch} from './adapter.js';
import {adaptersFor} from './plans.js';
import {ProjectFiles} from './project-files.js';
import type {ServerOptions} from './types.js';

export interface SurveyedServer {
	name: string;
	language: string;
	root: string;
	files: number;
	/** Left out, like `origin`, when the server is not installed. */
	command?: string[];
	origin?: Launch['origin'];
	install: string;
}

/** The servers that these files call for, and where each was found. Starts nothing. */
export function surveyServers(
	{root, custom, disabled}: Pick<ServerOptions, 'root' | 'custom' | 'disabled'>,
	paths: readonly string[],
): SurveyedServer[] {
	const files = new ProjectFiles(root, paths);
	return adaptersFor(custom, disabled).flatMap(adapter =>
		adapter.plan({files, disabled}).map(plan => ({
			name: adapter.name,
			language: adapter.language,
			root: plan.root,
			files: plan.files.length,
			...(plan.launch && {command: [...plan.launch.command], origin: plan.launch.origin}),
			install: adapter.install,
		})),
	);
}
