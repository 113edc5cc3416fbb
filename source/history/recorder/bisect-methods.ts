/** The recorder's methods for a bisect. They only read. */

import {BROKEN_NOTE} from '../../checks/broken-moments.js';
import type {BisectCalls, Stretch, Trial} from '../../model/bisect.js';
import {TEST_RUNS_NOTE, type TestRun} from '../../model/test-runs.js';
import {isUnstored, type State} from '../state.js';
import {publicEdit} from '../store/log.js';
import type {UndoContext} from '../undo/draft.js';
import {filesChangedSince, oldestWholeMoment, trialTree} from '../undo/trial-tree.js';

export function bisectMethods(withContext: <Result>(use: (context: UndoContext) => Result) => Result): BisectCalls {
	return {
		bisectBasis: () =>
			withContext(({store}) => ({
				oldest: oldestWholeMoment(store),
				tracked: store.sql.json<string[]>('SELECT json_group_array(path) FROM files'),
				testRuns: JSON.parse(store.fact(`note:${TEST_RUNS_NOTE}`) ?? '[]') as TestRun[],
			})),
		changesSince: (editId: number) =>
			withContext(({store}) => ({
				...filesChangedSince(store, editId),
				latest: store.log.lastId,
				edits: store.log.between(editId + 1).map(publicEdit),
				broken: JSON.parse(store.fact(`note:${BROKEN_NOTE}`) ?? '[]') as Stretch[],
			})),
		trialTree: (paths: string[], trial: Trial) => withContext(context => trialTree(context, paths, trial)),
		contents: (states: State[]) =>
			withContext(({store}) => states.map(state => store.blobs.load(state)?.toString('base64') ?? null)),
		unrecordedFiles: () =>
			withContext(({store, disk}) =>
				store.files
					.all()
					.flatMap(([path, state]) =>
						isUnstored(state) || store.busy.has(path) || disk.read(path).state === state ? [] : path,
					),
			),
	};
}
