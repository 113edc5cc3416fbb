/** Reads from the store what a selection is about, file by file. Content is loaded only to pair moves. */

import type {Edit} from '../../model/edits.js';
import type {EditSelection, LostFile} from '../../model/review.js';
import type {KeptLines} from '../store/reviewed.js';
import type {Store} from '../store/store.js';
import {tracksWithMoves} from './joined-moves.js';
import {type Change, isRestoring, type Track} from './tracks.js';

export interface SelectedFiles {
	selection: EditSelection;
	/** Up to the present, by present path, in the order of the paths. */
	tracks: Map<string, Track>;
	isSelected(step: Change): boolean;
	/** Undefined for a change that the log does not have. */
	authorOf(step: Change): Edit['author']['kind'] | undefined;
	kept: KeptLines;
	lost: LostFile[];
}

type Stretch = Pick<SelectedFiles, 'isSelected' | 'lost'> & {steps: Change[]};

/** The edits from this one on, with each run of dropped ones as one change. */
export function stepsFrom({log, spans}: Store, firstId: number): Change[] {
	const folded = spans.after(firstId - 1).map(({lastId: id, path, before, after, checkout}) => ({
		id,
		path,
		before,
		after,
		checkout: checkout ?? undefined,
	}));
	return [...log.briefs.from(firstId), ...folded].sort((a, b) => a.id - b.id);
}

function rangeStretch(store: Store, after: number, through: number): Stretch {
	const {log, spans} = store;
	const folded = spans.after(after);
	const cuts = (id: number) => folded.filter(({firstId, lastId}) => firstId <= id && id < lastId);
	const lost = [...log.gapsAfter(after), ...[...cuts(after), ...cuts(through)].map(span => span.path)];
	const lostFiles = [...new Set(lost)].sort().map(path => ({path, keptFrom: log.lastDropped(path) ?? 0}));
	return {steps: stepsFrom(store, after + 1), isSelected: ({id}) => id > after && id <= through, lost: lostFiles};
}

const leastOf = (ids: readonly number[]): number => ids.reduce((a, b) => Math.min(a, b), Number.MAX_SAFE_INTEGER);

function editsStretch(store: Store, wanted: readonly number[]): Stretch {
	const {log} = store;
	const firstId = leastOf(wanted);
	const partial = log.partialAfter(firstId);
	const steps = stepsFrom(
		store,
		partial.flatMap(({within = []}) => within).reduce((a, b) => Math.min(a, b), firstId),
	);
	const isWanted = new Set(wanted);
	const ids = new Set(
		steps.filter(step => isWanted.has(step.id) && !step.undone && !isRestoring(step)).map(step => step.id),
	);
	// An edit that partial undos have used up must be on the same side as they are, to cancel.
	const undone = new Set(steps.filter(step => step.undone).map(step => step.id));
	for (let known = 0; known < ids.size; ) {
		known = ids.size;
		for (const {within = []} of partial) {
			if (within.some(id => ids.has(id))) for (const id of within) if (undone.has(id)) ids.add(id);
		}
	}
	return {steps, isSelected: ({id}) => ids.has(id), lost: []};
}

function stretchOf(store: Store, selection: EditSelection): Stretch {
	if (selection.kind === 'range') return rangeStretch(store, selection.after, selection.through);
	if (selection.kind === 'edits') return editsStretch(store, selection.ids);
	const left = store.reviewed.editsLeft(!!selection.isEveryone);
	store.log.briefs.holdFrom(leastOf(left));
	return editsStretch(store, left);
}

export function selectedFiles(store: Store, selection: EditSelection): SelectedFiles {
	const {steps, isSelected, lost} = stretchOf(store, selection);
	const isLost = new Set(lost.map(file => file.path));
	const mayPair = (step: Change) => isSelected(step) && !isLost.has(step.path);
	const tracks = [...tracksWithMoves(steps, mayPair, store.blobs.load)].filter(
		([, track]) => track.some(isSelected) && !track.some(({path}) => isLost.has(path)),
	);
	tracks.sort((a, b) => (a[0] < b[0] ? -1 : 1));
	const kept = store.reviewed.since(steps[0]?.id ?? Number.MAX_SAFE_INTEGER);
	const unseen = selection.kind === 'unreviewed' ? store.reviewed.lost() : [];
	const alsoLost = unseen.map(({path}) => ({path, keptFrom: store.log.lastDropped(path) ?? 0}));
	const authorOf = ({id}: Change) => store.log.get(id)?.author.kind;
	return {selection, tracks: new Map(tracks), isSelected, authorOf, kept, lost: [...lost, ...alsoLost]};
}
