import type {BisectCalls, Trial} from '../../model/bisect.js';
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
				testRuns: store.testRuns.all(),
			})),
		changesSince: (editId: number) =>
			withContext(({store}) => ({
				...filesChangedSince(store, editId),
				latest: store.log.lastId,
				edits: store.log.between(editId + 1).map(publicEdit),
				broken: store.brokenMoments.all(),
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
