/** What the person has asked of the undo menu, and the files and edits that they can leave out of it. */
import type {Edit, PlanOutcome, UndoOptions, UndoRequest} from '../../history/types.js';
import type {Choice} from './choices.js';

/** All that a preview depends on. A new object asks for a new preview. */
export interface Wanted {
	choice: Choice;
	/** The likely edits that are to stay. */
	keptIds: readonly number[];
	options: UndoOptions;
}

export type Item = {isLeftOut: boolean} & ({kind: 'edit'; edit: Edit} | {kind: 'file'; path: string});

export function requestOf({choice: {request}, keptIds}: Wanted): UndoRequest {
	const kept = new Set(keptIds);
	return request.kind === 'edits' ? {...request, ids: request.ids.filter(id => !kept.has(id))} : request;
}

function pathsIn(outcome: PlanOutcome): string[] {
	if (outcome.kind === 'planned') return outcome.plan.files.map(file => file.path);
	return outcome.reason === 'nothing-to-do' ? [] : outcome.paths;
}

/** The likely edits, then the files. A file that is all there is cannot be left out. */
export function itemsOf({choice: {likely = []}, keptIds, options}: Wanted, outcome: PlanOutcome): Item[] {
	const [kept, leftOut] = [new Set(keptIds), new Set(options.leaveOut)];
	const paths = [...new Set([...pathsIn(outcome), ...leftOut])].sort();
	const isOnlyFile = outcome.kind === 'planned' && paths.length === 1 && leftOut.size === 0;
	return [
		...likely.map((edit): Item => ({kind: 'edit', edit, isLeftOut: kept.has(edit.id)})),
		...(isOnlyFile ? [] : paths).map((path): Item => ({kind: 'file', path, isLeftOut: leftOut.has(path)})),
	];
}

const toggled = <Value>(list: readonly Value[], value: Value): Value[] =>
	list.includes(value) ? list.filter(each => each !== value) : [...list, value];

export function withToggled(wanted: Wanted, item: Item): Wanted {
	const {keptIds, options} = wanted;
	if (item.kind === 'edit') return {...wanted, keptIds: toggled(keptIds, item.edit.id)};
	return {...wanted, options: {...options, leaveOut: toggled(options.leaveOut ?? [], item.path)}};
}
