/**
 * All the language servers of one project: which run, and which changes each hears of.
 * Invariant: at most one process for each server and root.
 */
import type {FileChange} from '../watch/types.js';
import type {ServerAdapter} from './adapter.js';
import {Coverage} from './coverage.js';
import {adaptersFor, concerns, configures, marksInstall} from './plans.js';
import {isInstalled, ProjectFiles} from './project-files.js';
import {Supervisor} from './supervisor.js';
import type {ProjectServers, ServerEvent, ServerOptions, Unchecked} from './types.js';

export function createProjectServers(options: ServerOptions): ProjectServers {
	const adapters = adaptersFor(options.custom, options.disabled);
	const supervisors = new Set<Supervisor>();
	const coverage = new Coverage(supervisors, options.disabled);
	const retiring = new Set<Promise<void>>();
	const waiters = new Set<{revision: number; resolve(): void}>();
	let files = new ProjectFiles(options.root, []);
	let phase: 'new' | 'running' | 'stopped' = 'new';
	let earlyChanges: FileChange[] = [];
	let revision = 0;
	/** Kept until a server's state or the files change. */
	let unchecked: Unchecked[] | undefined;
	/** Events held back while a batch is being shared out, so that no listener sees it half done. */
	let held: ServerEvent[] | undefined;

	const owes = (upTo: number) => phase === 'new' || [...supervisors].some(each => each.backlog.owes(upTo));

	function releaseWaiters(): void {
		for (const waiter of waiters) {
			if (owes(waiter.revision)) continue;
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

	function replan(adapter: ServerAdapter, shouldRestart: (supervisor: Supervisor) => boolean): void {
		const unplanned = new Map(supervisorsOf(adapter).map(each => [each.plan.root, each]));
		for (const plan of adapter.plan({files, disabled: options.disabled})) {
			const known = unplanned.get(plan.root);
			unplanned.delete(plan.root);
			const supervisor = known ?? new Supervisor(adapter, plan, {...options, onEvent, revision: () => revision});
			supervisors.add(supervisor);
			if (!known || known.replan(plan) || shouldRestart(known)) supervisor.start();
		}
		for (const supervisor of unplanned.values()) {
			supervisors.delete(supervisor);
			const retired = supervisor.retire();
			retiring.add(retired);
			void retired.then(() => retiring.delete(retired));
		}
	}

	function shareOut(changes: readonly FileChange[]): void {
		const cameOrWent = new Set(changes.filter(change => files.apply(change)));
		coverage.noteEdits(changes);
		for (const adapter of adapters) {
			const own = changes.filter(({path}) => concerns(adapter, path));
			const isInstall = own.some(({path}) => marksInstall(adapter, path));
			const isConfig = own.some(({path}) => configures(adapter, path));
			if (isInstall || isConfig || own.some(change => cameOrWent.has(change))) {
				// A mended config may be just what a failed server needed.
				replan(adapter, ({isDown}) => isInstall || (isConfig && isDown));
			}
			if (own.length > 0) for (const supervisor of supervisorsOf(adapter)) supervisor.tell(own);
		}
	}

	return {
		start(paths) {
			if (phase !== 'new') return;
			phase = 'running';
			files = new ProjectFiles(options.root, paths);
			asOneStep(() => {
				for (const adapter of adapters) replan(adapter, () => false);
				shareOut(earlyChanges.splice(0));
			});
		},
		filesChanged(changes, next) {
			revision = next;
			if (phase === 'new') earlyChanges = earlyChanges.concat(changes);
			if (phase === 'running') asOneStep(() => shareOut(changes));
		},
		retry() {
			if (phase !== 'running') return;
			asOneStep(() => {
				for (const adapter of adapters) replan(adapter, ({isDown}) => isDown);
			});
		},
		isBusy: () => owes(revision),
		whenChecked: upTo =>
			new Promise(resolve => {
				waiters.add({revision: upTo, resolve});
				releaseWaiters();
			}),
		statuses: () => Array.from(supervisors, each => each.status()),
		unchecked() {
			unchecked ??= coverage.unchecked();
			return unchecked;
		},
		whyUnchecked: path => coverage.gapFor(path)?.reason,
		canAffect(server, changed, path) {
			const supervisor = [...supervisors].find(({id}) => id === server);
			if (!supervisor || changed === path) return true;
			return concerns(supervisor.adapter, changed) && supervisor.canAffect(changed, path);
		},
		unwatchedFiles() {
			const covered = [...supervisors].flatMap(each => [...(each.covered ?? [])]);
			return [...new Set(covered.filter(path => !files.has(path) && !isInstalled(path)))];
		},
		async stop() {
			phase = 'stopped';
			const stopped = Array.from(supervisors, each => each.stop());
			releaseWaiters();
			await Promise.all([...stopped, ...retiring]);
		},
	};
}
