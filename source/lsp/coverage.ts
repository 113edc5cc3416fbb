/** Says which code is not being checked, and why. Invariant: an edited code file is either covered or listed here. */
import {extname, join} from 'node:path';
import type {FileChange} from '../watch/types.js';
import {otherKindOfCode} from './code-kinds.js';
import {serves} from './plans.js';
import {isInstalled} from './project-files.js';
import {BUILT_IN, LANGUAGES_WITHOUT_ADAPTER} from './servers/built-in.js';
import type {Supervisor} from './supervisor.js';
import type {Unchecked} from './types.js';

type Gap = Omit<Unchecked, 'files'>;

const mainAdaptersFor = (path: string) => BUILT_IN.filter(adapter => !adapter.isLinter && serves(adapter, path));
const languageOf = (path: string) => mainAdaptersFor(path)[0]?.language ?? LANGUAGES_WITHOUT_ADAPTER[extname(path)];
const reasonOf = (supervisor: Supervisor) => supervisor.status().trouble?.cause.replace(/\.$/, '') ?? '';

export class Coverage {
	/** Whether each edited code file still exists. */
	private readonly edited = new Map<string, boolean>();
	/** The kind of each edited file that is code, though not in a language that sidelight knows. */
	private readonly otherKinds = new Map<string, string>();
	private readonly sets = new WeakMap<readonly string[], Set<string>>();

	constructor(
		private readonly project: string,
		private readonly supervisors: ReadonlySet<Supervisor>,
		private readonly disabled: readonly string[],
	) {}

	noteEdits(changes: readonly FileChange[]): void {
		for (const {path, kind} of changes) {
			if (isInstalled(path)) continue;
			const otherKind = !languageOf(path) && kind !== 'deleted' && otherKindOfCode(join(this.project, path));
			if (otherKind) this.otherKinds.set(path, otherKind);
			const isCode = languageOf(path) || this.otherKinds.has(path) || this.serving(path).length > 0;
			if (isCode) this.edited.set(path, kind !== 'deleted');
		}
	}

	unchecked(): Unchecked[] {
		const entries = new Map<string, Unchecked>();
		const add = (gap: Gap, files: number) => {
			const key = `${gap.language} ${gap.reason}`;
			const before = entries.get(key);
			const incomplete = gap.incomplete || !!before?.incomplete;
			entries.set(key, {
				language: gap.language,
				files: files + (before?.files ?? 0),
				reason: gap.reason,
				incomplete,
			});
		};
		for (const supervisor of this.supervisors) {
			const gap = this.gapOfServer(supervisor);
			if (gap) add(gap, supervisor.status().files);
			for (const {reason, paths} of supervisor.isDown ? [] : supervisor.gaps) {
				add({language: supervisor.adapter.language, reason, incomplete: true}, paths.length);
			}
		}
		const covering = [...this.supervisors].filter(each => !each.isDown && !each.adapter.isLinter);
		for (const [path, exists] of this.edited) {
			// Nearly all are covered, and the screen asks often.
			if (!exists || covering.some(each => each.covered?.has(path))) continue;
			const gap = !this.downFor(path) && !this.statedGapFor(path) && this.gapFor(path);
			if (gap) add(gap, 1);
		}
		return [...entries.values()];
	}

	gapFor(path: string): Gap | undefined {
		const planned = this.plannedFor(path);
		const down = this.downFor(path);
		if (down) return {language: down.adapter.language, reason: reasonOf(down), incomplete: true};
		const stated = this.statedGapFor(path);
		if (stated) return stated;

		const checks = (each: Supervisor) =>
			each.covered?.has(path) || (planned.includes(each) && each.backlog.owes(Number.POSITIVE_INFINITY));
		const checking = [...this.supervisors].filter(each => !each.isDown && checks(each));
		if (checking.some(({adapter}) => !adapter.isLinter)) return undefined;

		const language = languageOf(path);
		if (!language) return checking.length > 0 ? undefined : this.gapOfOtherKind(path);
		const adapters = mainAdaptersFor(path);
		const adapter = planned.find(each => !each.adapter.isLinter)?.adapter ?? adapters.find(this.isEnabled);
		if (adapter) return {language, reason: adapter.whyLeftOut, incomplete: false};
		if (adapters.length > 0 || this.disabled.includes(language)) {
			return checking.length > 0
				? undefined
				: {language, reason: 'turned off by disabledServers', incomplete: false};
		}
		return {language, reason: `no server for ${language} is set; name one with --server`, incomplete: true};
	}

	private readonly isEnabled = ({name}: {name: string}): boolean => !this.disabled.includes(name);

	private statedGapFor(path: string): Gap | undefined {
		for (const {isDown, gaps, adapter} of this.supervisors) {
			const gap = isDown ? undefined : gaps.find(({paths}) => this.setOf(paths).has(path));
			if (gap) return {language: adapter.language, reason: gap.reason, incomplete: true};
		}
		return undefined;
	}

	/** Few projects have a compiler for these, so they are listed without making every check incomplete. */
	private gapOfOtherKind(path: string): Gap | undefined {
		const language = this.otherKinds.get(path);
		if (!language || [...this.supervisors].some(each => each.covered?.has(path))) return undefined;
		return {language, reason: `no server for ${language} is set; name one with --server`, incomplete: false};
	}

	private gapOfServer(supervisor: Supervisor): Gap | undefined {
		const {state, name, language} = supervisor.status();
		if (state === 'failed') return {language, reason: reasonOf(supervisor), incomplete: true};
		if (supervisor.isUnsignalled && !supervisor.isDown) {
			return {language, reason: `${name} has no settle signal, so results are as last pushed`, incomplete: true};
		}
		if (state !== 'missing') return undefined;
		// Deleting a file can break the others too.
		const isEdited = [...this.edited].some(
			([path, exists]) =>
				(exists ? this.isPlanned(supervisor, path) : serves(supervisor.adapter, path)) &&
				!this.isOptional(supervisor, path),
		);
		return {language, reason: reasonOf(supervisor), incomplete: isEdited};
	}

	/** A missing linter leaves no gap, nor does a missing server whose work another does. */
	private isOptional({adapter, plan}: Supervisor, path: string): boolean {
		const isStandIn = (other: Supervisor) => other.adapter !== adapter && !other.adapter.isLinter && !other.isDown;
		return (
			!plan.launch && (!!adapter.isLinter || (BUILT_IN.includes(adapter) && this.serving(path).some(isStandIn)))
		);
	}

	private downFor(path: string): Supervisor | undefined {
		return this.plannedFor(path).find(each => each.isDown && !this.isOptional(each, path));
	}

	private serving(path: string): Supervisor[] {
		return [...this.supervisors].filter(({adapter}) => serves(adapter, path));
	}

	private plannedFor(path: string): Supervisor[] {
		return this.serving(path).filter(each => this.isPlanned(each, path));
	}

	private isPlanned({plan}: Supervisor, path: string): boolean {
		return this.setOf(plan.files).has(path);
	}

	private setOf(paths: readonly string[]): Set<string> {
		const set = this.sets.get(paths) ?? new Set(paths);
		this.sets.set(paths, set);
		return set;
	}
}
