/** TypeScript 7: changes go in over LSP, and diagnostics come out of the same server's program API. */
import {join} from 'node:path';
import {startWorker} from '../../base/worker-calls.js';
import type {FileChange} from '../../watch/types.js';
import type {Session} from '../adapter.js';
import {tellChanges} from '../checking/documents.js';
import {affectTest} from '../checking/import-graph.js';
import {folderOf} from '../project-files.js';
import type {ProgramFiles} from './program-inputs.js';
import type {ProgramProgress} from './program-rounds.js';
import type {VersionChecker} from './typescript-checker.js';
import type {ProgramMethods} from './typescript-program.worker.js';
import type {Workspace} from './workspace.js';

const OFFLINE_AND_EXACT = {
	reportStyleChecksAsWarnings: false,
	disableAutomaticTypeAcquisition: true,
	tsserver: {automaticTypeAcquisition: {enabled: false}},
};
export const NATIVE_SETTINGS = {
	'js/ts': OFFLINE_AND_EXACT,
	typescript: OFFLINE_AND_EXACT,
	javascript: OFFLINE_AND_EXACT,
};

/** Under a path with brackets, a new file joins its project only once its folder is reported too. */
export function tellNativeServer(session: Session, changes: readonly FileChange[]): void {
	const created = changes.filter(({path, kind}) => kind === 'created' && join(session.project, path).includes('['));
	const folders = new Set(created.map(({path}) => folderOf(path)));
	tellChanges(session, [...changes, ...Array.from(folders, (path): FileChange => ({path, kind: 'created'}))]);
}

export function nativeChecker(session: Session, workspace: Workspace): VersionChecker {
	const {connection} = session;
	const worker = startWorker<ProgramMethods, ProgramProgress>('typescript-program', {
		onEvent({results, done, total}) {
			for (const [path, diagnostics] of results) session.report(path, diagnostics);
			session.progress(done, total);
		},
	});
	let covered: ReadonlySet<string> = new Set();
	let programs: readonly ProgramFiles[] = [];
	let canAffect = affectTest([]);

	/** The API's pipe could overtake a notification; an answer on the same channel cannot, even a refusal. */
	const roundTrip = () => connection.requestIfAble('$/sidelight/roundTrip', {});

	function interruptible<Result>(signal: AbortSignal, work: Promise<Result>): Promise<Result> {
		// A worker that has stopped fails `work` as well.
		const interrupt = () => void worker.call.interrupt().catch(() => {});
		if (signal.aborted) interrupt();
		signal.addEventListener('abort', interrupt);
		return work.finally(() => signal.removeEventListener('abort', interrupt));
	}

	return {
		async check({isFirst, changes, files, superseded}) {
			if (isFirst) {
				const wanted = {pipe: join(session.scratch, 'api')};
				const {pipe} = await connection.request<typeof wanted>('custom/initializeAPISession', wanted);
				await worker.call.connect(pipe, session.project, workspace);
			} else {
				tellNativeServer(session, changes);
				await roundTrip();
			}
			const looseFiles = workspace.configs.length > 0 ? [] : files;
			const outcome = await interruptible(superseded, worker.call.check(changes, looseFiles));
			if (outcome.kind === 'superseded') return outcome;
			covered = outcome.covered ?? covered;
			programs = outcome.programs ?? programs;
			if (outcome.graphs) canAffect = affectTest(outcome.graphs);
			return {kind: 'checked', covered};
		},
		sweep: interrupted => interruptible(interrupted, worker.call.sweep()),
		canAffect: (changed, path) => canAffect(changed, path),
		programs: () => programs,
		newLookups: () => worker.call.newLookups(),
		async emit(config, sources) {
			await roundTrip();
			return worker.call.emit(config, sources);
		},
		dispose: worker.stop,
	};
}
