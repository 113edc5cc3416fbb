/** Which changes to the project's sources a server cannot sleep through. */
import type {FileChange} from '../../history/watch/types.js';
import {isWithin} from '../../system/paths.js';
import {isOutside} from '../files/disk.js';
import type {InputSet} from '../inputs/input-set.js';
import type {ServerAdapter, ServerPlan} from './adapter.js';
import {isProse} from './code-kinds.js';
import {isPlanned} from './plans.js';

/** What is known of a server with or without its process. */
export interface KnownServer {
	id: string;
	adapter: ServerAdapter;
	plan: ServerPlan;
	inputs: {set: InputSet};
	covered: ReadonlySet<string> | undefined;
	hasUnseenLookups: boolean;
}

export const isChecked = ({plan, covered}: KnownServer, path: string): boolean =>
	isPlanned(plan, path) || !!covered?.has(path);

export const hasAllInputs = ({adapter, inputs}: KnownServer): boolean =>
	!!adapter.statesAllInputs && !inputs.set.isOverLimit;

/** True when in doubt. */
export function isReachedBy(server: KnownServer, change: FileChange): boolean {
	const {path, kind} = change;
	if (!hasAllInputs(server) || isChecked(server, path) || server.inputs.set.concerns(change)) return true;
	if (kind === 'changed' || isProse(path)) return false;
	return server.hasUnseenLookups || isOutside(server.plan.root) || isWithin(server.plan.root, path);
}
