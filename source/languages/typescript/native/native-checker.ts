/** TypeScript 7: changes go in over LSP, and diagnostics come out of the same server's program API. */
import {join, relative} from 'node:path';
import {ResponseError} from 'vscode-jsonrpc/node';
import {absoluteChanges} from '../../../checks/files/disk.js';
import type {CheckerContext, FileChange} from '../../../checks/servers/adapter.js';
import {pull} from '../../../checks/toolkit/diagnostics.js';
import {tellChanges} from '../../../checks/toolkit/documents.js';
import {affectTest} from '../../../checks/toolkit/import-graph.js';
import {parentOf} from '../../../system/paths.js';
import {startCompilerThread} from '../compiler-thread.js';
import type {ConfigSet} from '../config-chain.js';
import type {VersionChecker} from '../typescript-checker.js';
import type {ProgramProgress, ProgramShape} from './program-rounds.js';
import type {ProgramEvent, ProgramMethods} from './typescript-program.worker.js';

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
export function tellNativeServer(context: CheckerContext, changes: readonly FileChange[]): void {
	const created = changes.filter(({path, kind}) => kind === 'created' && join(context.project, path).includes('['));
	const folders = new Set(created.map(({path}) => parentOf(path)));
	tellChanges(context, [...changes, ...Array.from(folders, (path): FileChange => ({path, kind: 'created'}))]);
}

export function nativeChecker(context: CheckerContext, configSet: ConfigSet): VersionChecker {
	const {connection, project} = context;
	function onProgress({results, done, total}: ProgramProgress): void {
		for (const [path, diagnostics] of results) context.report(path, diagnostics);
		context.progress(done, total);
	}
	async function answerPull(id: number, file: string): Promise<void> {
		// Without an answer the program API is asked, and a server or thread that has stopped fails the check there.
		const [pulled] = await Promise.allSettled([pull(context, relative(project, file))]);
		await Promise.allSettled([
			worker.call.takePulled(id, pulled.status === 'fulfilled' ? pulled.value : undefined),
		]);
	}
	const worker = startCompilerThread<ProgramMethods, ProgramEvent>('typescript-program', event =>
		event.kind === 'pull' ? void answerPull(event.id, event.file) : connection.guard(() => onProgress(event)),
	);
	let shape: ProgramShape = {covered: new Set(), graphs: [], programs: []};
	let canAffect = affectTest([]);

	/** The API's pipe could overtake a notification; an answer on the same channel cannot, even a refusal. */
	const roundTrip = () =>
		connection.request('$/sidelight/roundTrip', {}).catch(error => {
			if (!(error instanceof ResponseError)) throw error;
		});

	function interruptible<Result>(signal: AbortSignal, work: Promise<Result>): Promise<Result> {
		// A thread that has stopped fails `work` as well, and that failure is the one to report.
		const interrupt = () => void Promise.allSettled([worker.call.interrupt()]);
		if (signal.aborted) interrupt();
		signal.addEventListener('abort', interrupt);
		return work.finally(() => signal.removeEventListener('abort', interrupt));
	}

	return {
		async check({isFirst, changes, files, superseded}) {
			if (isFirst) {
				const wanted = {pipe: join(context.scratch, 'api')};
				const {pipe} = await connection.request<typeof wanted>('custom/initializeAPISession', wanted);
				await worker.call.connect(pipe, project, configSet);
			} else {
				tellNativeServer(context, changes);
				await roundTrip();
			}
			const looseFiles = configSet.configs.length > 0 ? [] : files.map(path => join(project, path));
			const checking = worker.call.check(absoluteChanges(project, changes), looseFiles);
			const outcome = await interruptible(superseded, checking);
			if (outcome.kind === 'superseded') return outcome;
			shape = outcome.shape ?? shape;
			if (outcome.shape) canAffect = affectTest(shape.graphs);
			return {kind: 'checked', covered: shape.covered};
		},
		recheckAll: interrupted => interruptible(interrupted, worker.call.recheckAll()),
		canAffect: (changed, path) => canAffect(changed, path),
		programs: () => shape.programs,
		newLookups: worker.call.newLookups,
		async emit(config, sources) {
			await roundTrip();
			return worker.call.emit(config, sources);
		},
		dispose: worker.stop,
	};
}
