/** The recorder's methods for finding and keeping concerns. With a failing store they find and keep nothing. */
import type {ConcernRecord, LostWork} from '../../model/concerns.js';
import type {AgentScope} from '../../model/scope.js';
import type {FileTransition} from '../../model/undo.js';
import {gitLine} from '../../project/run-git.js';
import {textOfVersion} from '../checked-text.js';
import {versionOf} from '../diff/file-diff.js';
import {findLostWork, stillInGit} from '../lost-work/lost-work.js';
import {holdsSample} from '../lost-work/work-lines.js';
import {stepsFrom} from '../review/selected-files.js';
import {netChange, tracksOf} from '../review/tracks.js';
import {ABSENT, hashOf, type State} from '../state.js';
import {addKept, type KeptLines} from '../store/reviewed.js';
import type {Store} from '../store/store.js';
import type {GuardedStore} from './guarded-store.js';

type Read = <Result>(use: (store: Store) => Result) => Result | undefined;
type Reviewable = Pick<ConcernRecord, 'editId' | 'places'>;

/** The net changes after one edit and up to another, with what is left of the edits that were dropped. */
function transitionsBetween(store: Store, after: number, through: number): FileTransition[] {
	const steps = stepsFrom(store, after + 1).filter(({id}) => id <= through);
	return Array.from(tracksOf(steps).values(), netChange).filter(change => !!change);
}

export function concernMethods(read: Read, guarded: () => GuardedStore) {
	const root = () => guarded().options.root;
	return {
		concerns: () => read(store => store.concerns.all()) ?? [],
		saveConcerns: (records: readonly ConcernRecord[], droppedIds: readonly string[]) =>
			read(store =>
				store.transaction(() => {
					for (const record of records) store.concerns.save(record);
					store.concerns.remove(droppedIds);
				}),
			),
		/** For each, whether a review has kept it. Null if its edit is no longer on record. */
		areKept: (records: readonly Reviewable[]) =>
			read(({reviewed, log}) => {
				const kept = reviewed.of(records.map(({editId}) => editId));
				return records.map(({editId, places}) => {
					if (!log.has(editId)) return null;
					const lines = kept.get(editId);
					return lines === 'all' || (places.length > 0 && places.every(place => lines?.has(place)));
				});
			}),
		keepPlaces: (records: readonly Reviewable[]) =>
			read(store => {
				const kept: KeptLines = new Map();
				for (const {editId, places} of records) addKept(kept, editId, places.length > 0 ? places : 'all');
				store.transaction(() => store.reviewed.add(kept));
			}),
		/** Of these files, those that are not on record though they would be tracked. */
		unknownFiles: (paths: readonly string[]) =>
			read(({files}) => {
				const known = new Set(files.paths());
				return paths.filter(path => !known.has(path) && guarded().scope.covered(path));
			}) ?? [],
		unmergedPaths(): string[] {
			const entries = gitLine(root(), 'ls-files', '--unmerged', '-z')?.split('\0').filter(Boolean) ?? [];
			return [...new Set(entries.map(entry => entry.slice(entry.indexOf('\t') + 1)))];
		},
		presentStates: (paths: readonly string[]): State[] =>
			read(({files}) => paths.map(path => files.get(path)?.state ?? ABSENT)) ?? [],
		transitionsOfEdits: (ids: readonly number[]): (FileTransition & {id: number})[] =>
			read(({log}) =>
				log.withIds(ids).map(({id, path, fromPath, before, after}) => ({id, path, fromPath, before, after})),
			) ?? [],
		transitionsBetween: (after: number, through: number) =>
			read(store => transitionsBetween(store, after, through)) ?? [],
		/** Undefined for what is not text, or no longer kept. */
		textOfState: (state: State) => read(({blobs}) => textOfVersion(versionOf(state, blobs.load))),
		/** `editIds` are those of one call, and `turnPaths` all the files that its turn has changed. */
		lostWork: (editIds: readonly number[], turn: AgentScope, turnPaths: string[]) =>
			read(store => {
				// An ignored file that is tracked only for having been named is as a rule a build's or a log.
				const entries = store.log.withIds(editIds).filter(({path}) => !guarded().scope.named.has(path));
				return findLostWork(store, root(), entries, turn, turnPaths);
			}) ?? [],
		isWorkBack: (present: State, {state, lines}: LostWork) =>
			hashOf(present) === hashOf(state) || !!read(({blobs}) => holdsSample(blobs.load(present), lines)),
		stillInGit: (files: readonly {path: string; state: State}[]) => read(store => stillInGit(store, root(), files)),
	};
}
