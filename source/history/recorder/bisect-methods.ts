import type {BisectCalls, Trial} from '../../model/bisect.js';
import {isUnstored, type State} from '../state.js';
import {publicEdit} from '../store/log.js';
import type {UndoContext} from '../undo/draft.js';
import {filesChangedSince, lastMomentWithout, oldestWholeMoment, trialTree} from '../undo/trial-tree.js';

export function bisectMethods(withContext: <Result>(use: (context: UndoContext) => Result) => Result): BisectCalls {
	return {
		bisectBasis: () =>
			withContext(({store}) => ({
				oldest: oldestWholeMoment(store),
				tracked: store.files.paths(),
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
		lastMomentWithout: (editId: number, through: number) =>
			withContext(context => lastMomentWithout(context, editId, through)),
		contents: (states: State[]) =>
			withContext(({store}) => states.map(state => store.blobs.load(state)?.toString('base64') ?? null)),
		unrecordedFiles: () =>
			withContext(({store, disk}) =>
				store.files
					.all()
					.filter(([path, state]) => !isUnstored(state) && !store.busy.has(path))
					.filter(([path, state]) => disk.read(path).state !== state)
					.map(([path]) => path),
			),
	};
}
