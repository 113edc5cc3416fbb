/** What the person has asked of the undo menu, and the files and edits that they can leave out of it. */
import type {Edit} from '../../model/edits.js';
import type {PlanOutcome, UndoOptions, UndoRequest} from '../../model/undo.js';
import type {Choice} from './choices.js';

/** All that a preview depends on. A new object asks for a new preview. */
export interface Wanted {
	choice: Choice;
	/** The likely edits that are to stay. */
	keptIds: readonly number[];
	/** Whether the likely edits of any other choice are to stay too. */
	isExactOnly: boolean;
	options: UndoOptions;
}

export type PreviewItem = {isLeftOut: boolean} & ({kind: 'edit'; edit: Edit} | {kind: 'file'; path: string});

export function requestOf({choice: {request}, keptIds}: Wanted): UndoRequest {
	const kept = new Set(keptIds);
	return request.kind === 'edits' ? {...request, ids: request.ids.filter(id => !kept.has(id))} : request;
}

function pathsIn(outcome: PlanOutcome): string[] {
	if (outcome.kind === 'planned') return outcome.plan.files.map(file => file.path);
	return outcome.reason === 'nothing-to-do' ? [] : outcome.paths;
}

/** The likely edits, then the files. A file that is all there is cannot be left out. */
export function itemsOf({choice: {likely = []}, keptIds, options}: Wanted, outcome: PlanOutcome): PreviewItem[] {
	const kept = new Set(keptIds);
	const leftOut = new Set(options.leaveOut);
	const paths = [...new Set([...pathsIn(outcome), ...leftOut])].sort();
	const isOnlyFile = outcome.kind === 'planned' && paths.length === 1 && leftOut.size === 0;
	return [
		...likely.map((edit): PreviewItem => ({kind: 'edit', edit, isLeftOut: kept.has(edit.id)})),
		...(isOnlyFile ? [] : paths).map((path): PreviewItem => ({kind: 'file', path, isLeftOut: leftOut.has(path)})),
	];
}

const toggled = <Value>(list: readonly Value[], value: Value): Value[] =>
	list.includes(value) ? list.filter(each => each !== value) : [...list, value];

const likelyIdsOf = ({likely = []}: Choice): number[] => likely.map(edit => edit.id);

/** A yes to one scope's branches or conflicts says nothing of another's. */
export const withChoice = ({isExactOnly, options: {skipUnrestorable}}: Wanted, choice: Choice): Wanted => ({
	choice,
	keptIds: isExactOnly ? likelyIdsOf(choice) : [],
	isExactOnly,
	options: {skipUnrestorable},
});

export function withExactOnlyToggled(wanted: Wanted): Wanted {
	const likelyIds = likelyIdsOf(wanted.choice);
	const isExactOnly = likelyIds.length > 0 ? wanted.keptIds.length < likelyIds.length : !wanted.isExactOnly;
	return {...wanted, isExactOnly, keptIds: isExactOnly ? likelyIds : []};
}

export function withToggled(wanted: Wanted, item: PreviewItem): Wanted {
	const {keptIds, options} = wanted;
	if (item.kind === 'edit') return {...wanted, keptIds: toggled(keptIds, item.edit.id)};
	return {...wanted, options: {...options, leaveOut: toggled(options.leaveOut ?? [], item.path)}};
}
