/**
 * All the language servers of one project: which run, and which changes each hears of.
 * Invariant: at most one process for each server, root and variant.
 */

import {hash} from 'node:crypto';
import {resolve} from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import type {FileChange} from '../../history/watch/types.js';
import type {Unchecked} from '../../model/problems.js';
import {allCalls} from '../commands/project-calls.js';
import {isFile} from '../files/disk.js';
import {ProjectFiles} from '../files/project-files.js';
import {InputSet} from '../inputs/input-set.js';
import {createSweeps} from '../inputs/sweeps.js';
import type {ServerAdapter} from './adapter.js';
import {createCoverage} from './coverage.js';
import {marksRoot, plansOf, serves, turnedOff} from './plans.js';
import {Supervisor, serverIdOf} from './supervisor.js';
import type {Checkers, ProjectServers, ServerEvent, ServerOptions} from './types.js';
import {unrunCheckers} from './unrun-checkers.js';

export function createProjectServers(options: ServerOptions): ProjectServers {
	const {adapters, builtIn, disabled} = options.languages;
	const supervisors = new Set<Supervisor>();
	const coverage = createCoverage(options.root, supervisors, options.languages);
	const unrun = unrunCheckers(options.languages.unrun, () => files);
	// Each path is looked at before it is read, so nothing can have changed unseen.
	const newPlanInputs = () => new InputSet({project: options.root, since: Number.POSITIVE_INFINITY});
	/** What each adapter looked up on disk to make its plans. */
	const planInputs = new Map<ServerAdapter, InputSet>();
	let scriptInputs = newPlanInputs();
	const inputSets = () => [
		scriptInputs,
		...planInputs.values(),
		...Array.from(supervisors, each => each.inputs.set),
	];
	const sweeps = createSweeps(inputSets, followTrust, () => options.onInputsWaiting?.());
	const retiring = new Set<Supervisor>();
	const waiters = new Set<{revision: number; by: Checkers; resolve(): void}>();
	let files = new ProjectFiles(options.root, []);
	let phase: 'new' | 'running' | 'stopped' = 'new';
	let earlyChanges: FileChange[] = [];
	let revision = 0;
	/** Set while the first plans are made, which stored results may serve. */
	let namesAtStart: string | undefined;
	/** Kept until a server's state or the files change. */
	let unchecked: Unchecked[] | undefined;
	/** Events held back while a batch is being distributed, so that no listener sees it half done. */
	let held: ServerEvent[] | undefined;

	function isPending(upTo: number, by: Checkers = 'all'): boolean {
		const awaited = [...supervisors].filter(({adapter}) => by === 'all' || !adapter.isLinter);
		return phase === 'new' || awaited.some(({backlog}) => backlog.isPending(upTo));
	}

	const hasInputChanges = () => phase === 'running' && inputSets().some(set => set.hasChanges);
	const supervisorWith = (id: string) => [...supervisors].find(each => each.id === id);

	function releaseWaiters(): void {
		for (const waiter of waiters) {
			if (isPending(waiter.revision, waiter.by)) continue;
			waiters.delete(waiter);
			waiter.resolve();
		}
	}

	function onEvent(event: ServerEvent): void {
		if (event.kind !== 'results') unchecked = undefined;
		if (held) held.push(event);
		else options.onEvent(event);
		if (!held && event.kind === 'status') releaseWaiters();
	}

	function asOneStep(work: () => void): void {
		const events: ServerEvent[] = [];
		held = events;
		try {
			work();
		} finally {
			held = undefined;
		}
		for (const event of events) if (event.kind !== 'status') onEvent(event);
		onEvent({kind: 'status'});
	}

	const supervisorsOf = (adapter: ServerAdapter) => [...supervisors].filter(each => each.adapter === adapter);

	const fileNames = () => hash('sha256', JSON.stringify(files.all().sort()));

	function replan(adapter: ServerAdapter): void {
		const inputs = newPlanInputs();
		planInputs.set(adapter, inputs);
		const unplanned = new Map(supervisorsOf(adapter).map(each => [each.id, each]));
		for (const plan of plansOf(adapter, files.notingIn(inputs), disabled)) {
			const id = serverIdOf(adapter, plan);
			const known = unplanned.get(id);
			unplanned.delete(id);
			if (known) {
				known.replan(plan);
				continue;
			}
			const links = {
				onEvent,
				beforeRound: followTrust,
				revision: () => revision,
				isListed: (path: string) => files.has(path),
			};
			const supervisor = new Supervisor(adapter, plan, {...options, ...links});
			supervisors.add(supervisor);
			if (namesAtStart) supervisor.resume(namesAtStart);
			else supervisor.start();
		}
		for (const supervisor of unplanned.values()) {
			supervisors.delete(supervisor);
			retiring.add(supervisor);
			void supervisor.retire().then(() => retiring.delete(supervisor));
		}
	}

	const untrustedNow = () => options.untrustedFolders?.().toSorted() ?? [];
	const hasOtherTrust = () => !isDeepStrictEqual(files.untrusted, untrustedNow());

	function readScripts() {
		scriptInputs = newPlanInputs();
		// The new one would keep the last one alive, and through that every earlier one.
		files.forScripts = undefined;
		files.forScripts = files.notingIn(scriptInputs);
		return allCalls(files);
	}

	function replanAdapters(): void {
		unrun.forget();
		for (const adapter of adapters) replan(adapter);
	}

	function replanAll(): void {
		files.untrusted = untrustedNow();
		readScripts();
		replanAdapters();
	}

	/** Plans anew if a folder has become untrusted or has ceased to be. No change to a listed file need come with that. */
	function followTrust(): void {
		if (phase === 'running' && hasOtherTrust()) asOneStep(replanAll);
	}

	function noteEdits(changes: readonly FileChange[]): void {
		const edits = changes.filter(({isIgnoredOutput}) => !isIgnoredOutput);
		coverage.noteEdits(edits);
		unrun.noteEdits(edits);
	}

	function distribute(changes: readonly FileChange[]): void {
		const cameOrWent = files.apply(changes);
		const absolute = changes.map(({path}) => resolve(options.root, path));
		noteEdits(changes);
		scriptInputs.lookAt(absolute);
		const mayHaveOtherCalls = scriptInputs.takeChanges().length > 0 || cameOrWent.length > 0;
		if (hasOtherTrust()) replanAll();
		else if (mayHaveOtherCalls && !isDeepStrictEqual(allCalls(files), readScripts())) replanAdapters();
		for (const adapter of adapters) {
			const inputs = planInputs.get(adapter);
			inputs?.lookAt(absolute);
			const hasOtherAnswers = !!inputs?.takeChanges().length;
			const hasOtherFiles = cameOrWent.some(path => serves(adapter, path) || marksRoot(adapter, path));
			if (hasOtherAnswers || hasOtherFiles) replan(adapter);
			for (const supervisor of supervisorsOf(adapter)) supervisor.tell(changes);
		}
		sweeps.soon();
	}

	return {
		start(paths) {
			if (phase !== 'new') return;
			phase = 'running';
			files = new ProjectFiles(options.root, paths);
			asOneStep(() => {
				namesAtStart = options.storedResults && fileNames();
				replanAll();
				namesAtStart = undefined;
				distribute(earlyChanges.splice(0));
			});
		},
		wereEdited(paths) {
			const kindOf = (path: string) => (isFile(resolve(options.root, path)) ? 'changed' : 'deleted');
			noteEdits(paths.map(path => ({path, kind: kindOf(path)})));
		},
		sweepInputs: sweeps.sweep,
		hasInputChanges,
		filesChanged(changes, next) {
			revision = next;
			if (phase === 'new') earlyChanges = earlyChanges.concat(changes);
			if (phase === 'running') asOneStep(() => distribute(changes));
		},
		filesLeft(paths) {
			if (phase !== 'running' || paths.length === 0) return;
			files.apply(paths.map(path => ({path, kind: 'deleted'})));
			const absolute = paths.map(path => resolve(options.root, path));
			asOneStep(() => {
				replanAll();
				for (const {inputs} of supervisors) inputs.set.lookAt(absolute);
			});
		},
		retry() {
			if (phase !== 'running') return;
			asOneStep(() => {
				replanAll();
				for (const supervisor of supervisors) if (supervisor.isDown) supervisor.start();
			});
		},
		isBusy: () => isPending(revision) || hasInputChanges(),
		whenChecked: (upTo, by = 'all') =>
			new Promise(done => {
				waiters.add({revision: upTo, by, resolve: done});
				releaseWaiters();
			}),
		willNeed(paths) {
			for (const supervisor of supervisors) supervisor.willNeed(paths);
		},
		turnEnded() {
			for (const supervisor of supervisors) supervisor.turnEnded();
		},
		async auditNow() {
			await Promise.all(Array.from(supervisors, each => each.auditNow()));
		},
		isLinter: server => !!supervisorWith(server)?.adapter.isLinter,
		sideServers: () => [...supervisors].filter(({plan}) => plan.isSide).map(({id}) => id),
		statuses: () => Array.from(supervisors, each => each.status()),
		unchecked() {
			unchecked ??= [...coverage.unchecked(), ...unrun.unchecked()];
			return unchecked;
		},
		turnedOff: () => turnedOff(builtIn, files, disabled),
		lacksOf: server => supervisorWith(server)?.unchecked ?? [],
		whyUnchecked: coverage.whyUnchecked,
		canAffect: (server, changed, path) =>
			changed === path || (supervisorWith(server)?.canAffect(changed, path) ?? true),
		reads: absolute =>
			[...supervisors].some(({inputs: {set}}) => set.has(absolute) || set.aliasesOf(absolute).length > 0),
		filesReadBy: server => supervisorWith(server)?.inputs.set.filesRead() ?? [],
		isCurrent: (server, path) => supervisorWith(server)?.isCurrent(path) ?? false,
		takeResults() {
			const names = fileNames();
			const taken = Array.from(supervisors, each => ({supervisor: each, sealed: each.sealedResults(names)}));
			return () => {
				const valid = taken.filter(({supervisor, sealed}) => sealed && !supervisor.inputs.set.hasChanges);
				const sealedById = Object.fromEntries(valid.map(({supervisor, sealed}) => [supervisor.id, sealed]));
				if (valid.length > 0) options.storedResults?.write(sealedById);
			};
		},
		async stop() {
			phase = 'stopped';
			sweeps.stop();
			const stopped = [...supervisors, ...retiring].map(each => each.stop());
			releaseWaiters();
			await Promise.all(stopped);
		},
	};
}
