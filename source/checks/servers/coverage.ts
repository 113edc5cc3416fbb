/** Says which code is not being checked, and why. Invariant: an edited code file is either covered or listed here. */
import {extname, join} from 'node:path';
import type {FileChange} from '../../history/watch/types.js';
import type {Unchecked} from '../../model/problems.js';
import {addNew, remembered, setOf} from '../../system/collections.js';
import {isInstalled} from '../files/disk.js';
import {otherKindOfCode} from './code-kinds.js';
import {isPlanned, serves} from './plans.js';
import type {Supervisor} from './supervisor.js';
import type {Languages} from './types.js';

type Reason = Omit<Unchecked, 'files'>;

const isMainAndUp = ({adapter, isDown}: Supervisor) => !adapter.isLinter && !isDown;
const noServerFor = (language: string) => `no server for ${language} is set; name one with --server`;

function whyDown(supervisor: Supervisor, incomplete = true): Reason {
	const {language, error} = supervisor.status();
	return {language, reason: error?.cause.replace(/\.$/, '') ?? '', incomplete};
}

function whyUnfollowed({plan, adapter, isDown}: Supervisor): Reason | undefined {
	const command = plan.standsFor?.find(({unfollowed}) => unfollowed.length > 0);
	if (!command || isDown) return undefined;
	const reason = `${command.origin} gives ${adapter.name} ${command.unfollowed.join(' ')}, which sidelight does not follow; run it yourself`;
	return {language: adapter.language, reason, incomplete: true};
}

export function createCoverage(project: string, supervisors: ReadonlySet<Supervisor>, languages: Languages) {
	const {builtIn, disabled, withoutAdapter} = languages;
	const mainAdaptersFor = (path: string) => builtIn.filter(adapter => !adapter.isLinter && serves(adapter, path));
	const languageOf = (path: string) => mainAdaptersFor(path)[0]?.language ?? withoutAdapter[extname(path)];
	/** Whether each edited code file still exists. */
	const edited = new Map<string, boolean>();
	/** The kind of each edited file that is code, though not in a language that sidelight knows. */
	const otherKinds = new Map<string, string>();
	const serving = (path: string) => [...supervisors].filter(({adapter}) => serves(adapter, path));
	const plannedFor = (path: string) => serving(path).filter(each => isPlanned(each.plan, path));

	/**
	 * Whether a missing server's work is done by one that the user has named, or by that of another language, as for the
	 * scripts of a Vue app. No other tool does the work of a linter, or of a checker that a script calls.
	 */
	function isOptional(supervisor: Supervisor, path: string): boolean {
		const {adapter, plan} = supervisor;
		const isCalled = plan.standsFor?.some(({origin}) => origin);
		if (supervisor.status().state !== 'missing' || isCalled || adapter.isLinter) return false;
		const standsIn = (other: Supervisor) =>
			isMainAndUp(other) && (!builtIn.includes(other.adapter) || other.adapter.language !== adapter.language);
		return builtIn.includes(adapter) && serving(path).some(standsIn);
	}

	function whyOfServer(supervisor: Supervisor): Reason | undefined {
		const {state, name, language} = supervisor.status();
		if (state === 'failed') return whyDown(supervisor);
		if (supervisor.isUnsignalled && !supervisor.isDown) {
			return {language, reason: `${name} has no settle signal, so results are as last pushed`, incomplete: true};
		}
		if (state !== 'missing') return undefined;
		// Deleting a file can break the others too.
		const isItsFile = (path: string, exists: boolean) =>
			exists ? isPlanned(supervisor.plan, path) : serves(supervisor.adapter, path);
		const isNeeded = [...edited].some(([path, exists]) => isItsFile(path, exists) && !isOptional(supervisor, path));
		return whyDown(supervisor, isNeeded);
	}

	/** For a file whose server is down, or lists it as unchecked. */
	function whyStated(path: string): Reason | undefined {
		const down = plannedFor(path).find(each => each.isDown && !isOptional(each, path));
		if (down) return whyDown(down);
		for (const {isDown, unchecked, adapter} of supervisors) {
			const listed = unchecked.find(({paths}) => setOf(paths).has(path));
			if (listed && !isDown) return {language: adapter.language, reason: listed.reason, incomplete: true};
		}
		return undefined;
	}

	/** For a file that no running compiler covers or is about to. */
	function whyLeftOut(path: string): Reason | undefined {
		const planned = plannedFor(path);
		const isAboutToCheck = (each: Supervisor) => planned.includes(each) && !each.backlog.isEmpty;
		const checking = [...supervisors].filter(
			each => !each.isDown && (each.covered?.has(path) || isAboutToCheck(each)),
		);
		if (checking.some(isMainAndUp)) return undefined;

		const language = languageOf(path);
		if (!language) {
			const kind = otherKinds.get(path);
			const isLinted = checking.length > 0 || [...supervisors].some(each => each.covered?.has(path));
			if (!kind || isLinted) return undefined;
			// Few projects have a compiler for these, so they are listed without making every check incomplete.
			return {language: kind, reason: noServerFor(kind), incomplete: false};
		}
		const adapters = mainAdaptersFor(path);
		const plannedAdapter = planned.find(each => !each.adapter.isLinter)?.adapter;
		const adapter = plannedAdapter ?? adapters.find(({name}) => !disabled.includes(name));
		if (adapter) return {language, reason: adapter.whyLeftOut, incomplete: false};
		if (checking.length > 0) return undefined;
		if (adapters.length === 0 && !disabled.includes(language))
			return {language, reason: noServerFor(language), incomplete: true};
		return {language, reason: 'turned off by disabledServers', incomplete: false};
	}

	return {
		noteEdits(changes: readonly FileChange[]): void {
			for (const {path, kind} of changes) {
				if (isInstalled(path)) continue;
				const otherKind = !languageOf(path) && kind !== 'deleted' && otherKindOfCode(join(project, path));
				if (otherKind) otherKinds.set(path, otherKind);
				const isCode = languageOf(path) || otherKinds.has(path) || serving(path).length > 0;
				if (isCode) edited.set(path, kind !== 'deleted');
			}
		},
		whyUnchecked: (path: string) => (whyStated(path) ?? whyLeftOut(path))?.reason,
		unchecked(): Unchecked[] {
			const entries = new Map<string, Unchecked>();
			const pathsByReason = new Map<string, Set<string>>();
			function add(why: Reason | undefined, files: number, firstPath?: string): void {
				if (!why) return;
				const {language, reason, incomplete} = why;
				const key = `${language} ${reason}`;
				const entry = remembered(entries, key, () => ({language, files: 0, firstPath, reason, incomplete}));
				entry.files += files;
				entry.incomplete ||= incomplete;
			}
			for (const supervisor of supervisors) {
				const {language, files} = supervisor.status();
				const matters = (paths: readonly string[]) =>
					!supervisor.plan.isSide || [...edited.keys()].some(path => setOf(paths).has(path));
				if (matters(supervisor.plan.files)) add(whyOfServer(supervisor), files);
				add(whyUnfollowed(supervisor), files);
				for (const {reason, paths} of supervisor.isDown ? [] : supervisor.unchecked) {
					// Several checkers can give one reason for the same file.
					const counted = remembered(pathsByReason, reason, () => new Set());
					if (matters(paths))
						add({language, reason, incomplete: true}, paths.filter(path => addNew(counted, path)).length);
				}
			}
			const covering = [...supervisors].filter(isMainAndUp);
			for (const [path, exists] of edited) {
				// Nearly all are covered, and the screen asks often.
				if (!exists || covering.some(each => each.covered?.has(path))) continue;
				if (!whyStated(path)) add(whyLeftOut(path), 1, path);
			}
			return [...entries.values()];
		},
	};
}
