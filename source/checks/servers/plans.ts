/** Asks an adapter for its plans, and says which files concern it. */
import {basename, extname} from 'node:path';
import {logBug} from '../../system/bug-log.js';
import {setOf} from '../../system/collections.js';
import {holdsTasks} from '../commands/tasks/project-tasks.js';
import type {ProjectFiles} from '../files/project-files.js';
import {planWithoutProcess, type ServerAdapter, type ServerPlan} from './adapter.js';
import {untrustedObstacle} from './untrusted.js';

function unlessUnsafe(plan: ServerPlan, adapter: ServerAdapter, {untrusted: [folder]}: ProjectFiles): ServerPlan {
	if (folder === undefined || adapter.runsNoUntrustedCode || !plan.launch) return plan;
	return planWithoutProcess(plan.root, plan.files, untrustedObstacle(adapter.name, folder));
}

/** A bug in an adapter leaves its files unchecked, and the other servers running. */
export function plansOf(adapter: ServerAdapter, files: ProjectFiles, disabled: readonly string[]): ServerPlan[] {
	const sources = files.withExtensions(Object.keys(adapter.languageIds));
	try {
		const plans = sources.length > 0 ? adapter.plan(files, sources, disabled) : [];
		return plans.map(plan => unlessUnsafe(plan, adapter, files));
	} catch (error) {
		return [planWithoutProcess('', sources, logBug(error, `looking for the projects of ${adapter.name}`))];
	}
}

/** The names of those that the project calls for and the user has turned off. */
export const turnedOff = (
	adapters: readonly ServerAdapter[],
	files: ProjectFiles,
	disabled: readonly string[],
): string[] =>
	adapters
		.filter(adapter => disabled.includes(adapter.name) && plansOf(adapter, files, []).length > 0)
		.map(({name}) => name);

export const serves = (adapter: ServerAdapter, path: string): boolean => extname(path) in adapter.languageIds;

export const marksRoot = (adapter: ServerAdapter, path: string): boolean =>
	holdsTasks(path) ||
	adapter.rootMarkers.includes(basename(path)) ||
	!!adapter.alsoPlansBy?.includes(extname(path));

export const isPlanned = ({files}: ServerPlan, path: string): boolean => setOf(files).has(path);

/** A plan with another identity needs a new process. */
export const identityOfPlan = (plan: ServerPlan): string =>
	JSON.stringify([plan.launch?.command, plan.identity, plan.configs, plan.obstacle]);
