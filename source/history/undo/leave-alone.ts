import {pathsOf} from '../../model/edits.js';
import type {SkipReason, UndoPlan, UndoRequest} from '../../model/undo.js';
import {openForWriting} from '../../system/open-files.js';
import {ABSENT} from '../state.js';
import {databaseOf, isNamedLikeData} from '../store/busy-files.js';
import type {Store} from '../store/store.js';
import type {Draft} from './draft.js';
import type {Preflight} from './preflight.js';
import {rewindReach} from './untracked.js';

const isRewind = ({kind}: UndoRequest): boolean => kind === 'rewind' || kind === 'green';
const isBulk = (request: UndoRequest): boolean =>
	isRewind(request) || (request.kind === 'edits' && !!request.isGroup);

export function leaveOthersFiles(draft: Draft, request: UndoRequest, paths: readonly string[]): void {
	const mayWriteIgnored = isRewind(request) ? rewindReach(draft) : () => true;
	function reasonFor(path: string): SkipReason | undefined {
		const why = draft.context.whyUntracked(path);
		if (why === 'version-control') return 'untracked';
		if (!isBulk(request)) return undefined;
		if (draft.context.isClientSettings(path)) return 'settings';
		if (why === undefined) return undefined;
		const wouldDelete = draft.get(path) === ABSENT;
		return why === 'ignored' && !wouldDelete && mayWriteIgnored(path) ? undefined : 'untracked';
	}
	for (const path of paths) {
		const reason = reasonFor(path);
		if (reason) draft.leftAlone.set(path, reason);
	}
}

function withTheirDatabases(chosen: readonly string[], all: readonly string[]): string[] {
	const databases = new Set(chosen.map(databaseOf));
	return all.filter(path => databases.has(databaseOf(path)));
}

/** Gives the busy files that stay in the plan. */
export function leaveBusyFiles(draft: Draft, request: UndoRequest, paths: string[], preflight: Preflight) {
	const {store, disk} = draft.context;
	if (!isBulk(request) && !(request.kind === 'redo' && paths.length > 1)) return [];
	const busy = new Set(store.busy.all());
	const planned = paths.filter(path => !draft.leftAlone.has(path));
	const open = openForWriting(disk.root, planned);
	const suspects = planned.filter(path => busy.has(path) || isNamedLikeData(path) || open.has(path));
	const inTheWay = suspects.filter(path => {
		const isLost = busy.has(path) && (draft.unrestorable.has(path) || draft.conflicts.has(path));
		const hasDrifted = !draft.unrestorable.has(path) && preflight.at(path).state !== draft.present(path);
		return isLost || hasDrifted || open.has(path);
	});
	for (const path of withTheirDatabases(inTheWay, suspects)) draft.leftAlone.set(path, 'busy');
	return suspects.filter(path => !draft.leftAlone.has(path));
}

/** The plan without these busy files, which have changed since it was made. Undefined if nothing would be left of it. */
export function withoutBusyFiles({log}: Store, plan: UndoPlan, changed: readonly string[]): UndoPlan | undefined {
	const {work} = plan;
	const left = new Set(withTheirDatabases(changed, work.optional));
	const stays = (file: {path: string; fromPath?: string}) => !pathsOf(file).some(path => left.has(path));
	const kept = (ids: number[]) =>
		log
			.withIds(ids)
			.filter(stays)
			.map(({id}) => id);
	const steps = work.steps.filter(stays);
	if (steps.length === 0) return undefined;
	const marks = {undone: kept(work.marks.undone), broughtBack: kept(work.marks.broughtBack)};
	return {
		...plan,
		editIds: kept(plan.editIds),
		files: plan.files.filter(stays),
		skipped: [...plan.skipped, ...[...left].map(path => ({path, reason: 'busy' as const}))],
		work: {...work, steps, marks, optional: work.optional.filter(path => !left.has(path))},
	};
}
