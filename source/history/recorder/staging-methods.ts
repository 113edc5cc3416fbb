/** The recorder's methods for staging. They work out what the index is to hold, and leave the writing to their caller. */
import {join, relative} from 'node:path';
import type {StagingCalls} from '../../model/review-calls.js';
import {Checkouts} from '../../project/checkouts.js';
import {stagedSince} from '../../project/git-index.js';
import {groupBy} from '../../system/collections.js';
import {decidedTracks} from '../staging/decided-files.js';
import {withoutDetours} from '../staging/detours.js';
import {keptVersion} from '../staging/kept-version.js';
import type {Store} from '../store/store.js';

export function stagingMethods(
	withStore: <Result>(use: (store: Store) => Result) => Result,
	root: () => string,
	unreviewedPaths: () => string[],
): StagingCalls {
	/** As `decidedFiles` last found them, so that all files are staged as of one moment. */
	let decided: ReturnType<typeof decidedTracks> = new Map();
	return {
		decidedFiles() {
			unreviewedPaths();
			decided = withStore(decidedTracks);
			return Array.from(decided.values(), ({file}) => file);
		},
		keptVersion: (path, indexed) =>
			withStore(({log, reviewed, staged, blobs}) => {
				const {file, track} = decided.get(path) ?? {};
				if (!file || !track) return {isExact: true, remove: []};
				const ids = track.map(({id}) => id);
				const stagedThrough = Math.max(...file.names.map(name => staged.of(name)?.agentEditId ?? 0));
				const byAgents = new Set(
					log
						.withIds(ids)
						.filter(({id, author}) => author.kind === 'agent' && id <= stagedThrough)
						.map(({id}) => id),
				);
				const decisions = {
					batches: reviewed.batchesOf(ids),
					isStagedByAgent: ({id}: {id: number}) => byAgents.has(id),
				};
				const [first, ...rest] = withoutDetours(track, decisions.batches, stagedThrough);
				if (!first) return {isExact: true, remove: []};
				return keptVersion([first, ...rest], indexed ?? undefined, decisions, blobs.load);
			}),
		stagedByAgents() {
			const checkouts = new Checkouts(root());
			const suspects = withStore(({staged}) => unreviewedPaths().filter(path => staged.of(path)?.agentEditId));
			return [...groupBy(suspects, path => checkouts.topOf(path))].flatMap(([top = root(), paths]) => {
				const staged = new Set(stagedSince(top, 'HEAD').map(({path}) => relative(root(), join(top, path))));
				return paths.filter(path => staged.has(path));
			});
		},
	};
}
