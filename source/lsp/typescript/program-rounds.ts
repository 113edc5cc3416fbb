/**
 * Checks TypeScript 7's programs round by round: edited files first, then only what their edits can affect.
 * Invariant: each round works on one immutable snapshot. Paths are absolute inside and relative at the edges.
 */
import {join, relative} from 'node:path';
import type {API, Snapshot} from 'typescript/async';
import type {FileChange} from '../../watch/types.js';
import type {FileResults} from '../adapter.js';
import {withoutRepeats} from '../checking/diagnostics.js';
import {isInstalled, isWithin} from '../project-files.js';
import {LookupFinder} from './lookup-finder.js';
import {declarationsFrom, findLookups} from './native-questions.js';
import {fileDiagnostics, generalDiagnostics} from './program-diagnostics.js';
import {isScript} from './program-inputs.js';
import {type Shape, shapeOf} from './program-shape.js';
import {snapshotTaker} from './snapshots.js';
import {stateOf, TrackedProgram} from './tracked-program.js';
import type {Workspace} from './workspace.js';

/** Small enough that results flow and a newer edit is not kept waiting. */
const FILES_PER_REQUEST = 8;
const MOST_CHECKED_FIRST = 16;

export interface ProgramProgress {
	results: FileResults;
	done: number;
	total: number;
}

/** `covered` and `graphs` are left out when they are as before. */
export type ProgramOutcome = ({kind: 'checked'} & Partial<Shape>) | {kind: 'superseded'};

export class ProgramRounds {
	private readonly programs = new Map<string, TrackedProgram>();
	private readonly takeSnapshot: ReturnType<typeof snapshotTaker>;
	private readonly lookups = new LookupFinder();
	private snapshot: Snapshot | undefined;
	private readonly openedForDeclarations = new Set<string>();
	private sweeping: Promise<unknown> = Promise.resolve();
	private interruptions = 0;
	private done = 0;
	private sentShape = '';

	constructor(
		private readonly api: API<true>,
		private readonly root: string,
		workspace: Workspace,
		private readonly emit: (progress: ProgramProgress) => void,
	) {
		this.takeSnapshot = snapshotTaker(api, workspace);
	}

	interrupt(): void {
		this.interruptions++;
	}

	async check(relativeChanges: readonly FileChange[], looseFiles: readonly string[]): Promise<ProgramOutcome> {
		const began = ++this.interruptions;
		const changes = relativeChanges.map(({path, kind}) => ({path: join(this.root, path), kind}));
		this.done = 0;
		this.lookups.forget(changes);
		await this.advance(changes, looseFiles);
		const programs = [...this.programs.values()];
		const graphing = Promise.all(programs.map(each => each.completeGraph(() => this.api.clearSourceFileCache())));
		await Promise.all([graphing, this.workThrough(programs, () => this.interruptions === began)]);
		if (programs.some(({undone}) => undone.size > 0)) return {kind: 'superseded'};
		await Promise.all(programs.map(program => this.checkGeneral(program)));
		return {kind: 'checked', ...this.shapeIfChanged(programs)};
	}

	newLookups(): Promise<string[]> {
		const states = Array.from(this.programs.values(), ({state}) => state);
		return findLookups(this.api, this.lookups, states, this.root);
	}

	emitDeclarations(config: string, sources: string[]): ReturnType<typeof declarationsFrom> {
		const isOpen = [...this.programs.values()].some(({state}) => state.project.configFileName === config);
		const mustOpen = !isOpen && !this.openedForDeclarations.has(config);
		if (mustOpen) this.openedForDeclarations.add(config);
		return declarationsFrom(this.api, config, sources, mustOpen);
	}

	sweep(): Promise<FileResults | undefined> {
		const sweeping = this.checkAllAgain();
		// The caller hears of a failure; this only waits for the end.
		this.sweeping = sweeping.catch(() => {});
		return sweeping;
	}

	private async advance(changes: readonly FileChange[], looseFiles: readonly string[]): Promise<void> {
		const older = this.snapshot;
		const {snapshot, projects} = await this.takeSnapshot(looseFiles.map(path => join(this.root, path)));
		this.snapshot = snapshot;
		for (const [id, program] of this.programs) {
			if (projects.some(project => project.id === id)) continue;
			this.programs.delete(id);
			this.publish([...program.results.keys(), ...program.general.keys()]);
		}
		const advancing = projects.map(async project => {
			const known = this.programs.get(project.id);
			const before = known?.state;
			const state = await stateOf(project, before);
			const program = known ?? new TrackedProgram(state);
			program.state = state;
			this.programs.set(project.id, program);
			for (const file of program.undone) if (!state.members.has(file)) program.undone.delete(file);
			const left = [...program.results.keys()].filter(file => !state.members.has(file));
			this.record(program, new Map(left.map(file => [file, []])));

			const isWanted = (file: string) => state.members.has(file) && this.isChecked(file);
			const edited = changes.map(({path}) => path).filter(isWanted);
			const first = edited.slice(0, MOST_CHECKED_FIRST);
			const [affected] = await Promise.all([
				before ? program.affectedSince(before, changes) : ('everything' as const),
				this.checkFiles(program, first),
			]);
			if (affected === 'everything') program.tookShortcut = false;
			for (const files of [edited, affected === 'everything' ? state.members : affected]) {
				for (const file of files) if (isWanted(file) && !first.includes(file)) program.undone.add(file);
			}
		});
		await Promise.all(advancing);
		// An interrupted sweep may still be reading it. If the server is gone by then, so is the snapshot.
		this.sweeping.then(() => older?.dispose()).catch(() => {});
	}

	private async workThrough(programs: TrackedProgram[], mayGoOn: () => boolean): Promise<void> {
		for (const program of programs) {
			const files = [...program.undone];
			for (let start = 0; start < files.length && mayGoOn(); start += FILES_PER_REQUEST) {
				await this.checkFiles(program, files.slice(start, start + FILES_PER_REQUEST));
			}
		}
	}

	private async checkFiles(program: TrackedProgram, files: string[]): Promise<void> {
		if (files.length === 0) return;
		const results = await fileDiagnostics(program.state.project.program, files);
		this.done += files.length;
		this.record(program, results);
	}

	private async checkGeneral(program: TrackedProgram): Promise<void> {
		const {project, members} = program.state;
		const home = project.configFileName ?? [...members].find(file => !isInstalled(file)) ?? this.root;
		const before = program.general;
		program.general = await generalDiagnostics(project.program, home, program.mayLackGlobalTypes);
		this.publish([...before.keys(), ...program.general.keys()]);
	}

	private async checkAllAgain(): Promise<FileResults | undefined> {
		const began = this.interruptions;
		const found = new Map<TrackedProgram, FileResults>();
		for (const program of this.programs.values()) {
			if (!program.tookShortcut) continue;
			const {project, members} = program.state;
			const results: FileResults = new Map();
			for (const file of [...members].filter(this.isChecked)) {
				results.set(file, (await fileDiagnostics(project.program, [file])).get(file) ?? []);
				if (this.interruptions !== began) return undefined;
			}
			found.set(program, results);
		}
		const files = [...found].flatMap(([program, results]) => {
			program.tookShortcut = false;
			return this.store(program, results);
		});
		return this.merged(files);
	}

	/** Returns the files that have or had diagnostics. */
	private store(program: TrackedProgram, results: FileResults): string[] {
		const notable: string[] = [];
		for (const [file, diagnostics] of results) {
			program.undone.delete(file);
			if (diagnostics.length > 0) program.results.set(file, diagnostics);
			if (diagnostics.length > 0 || program.results.delete(file)) notable.push(file);
		}
		return notable;
	}

	private record(program: TrackedProgram, results: FileResults): void {
		if (results.size > 0) this.publish(this.store(program, results));
	}

	private publish(files: readonly string[]): void {
		const undone = [...this.programs.values()].reduce((sum, program) => sum + program.undone.size, 0);
		this.emit({results: this.merged(files), done: this.done, total: this.done + undone});
	}

	private merged(files: readonly string[]): FileResults {
		const sources = [...this.programs.values()].flatMap(({results, general}) => [general, results]);
		const isReported = (file: string) => this.isChecked(file) || !isScript(file);
		const all = (file: string) => withoutRepeats(sources.flatMap(source => source.get(file) ?? []));
		return new Map(files.filter(isReported).map(file => [relative(this.root, file), all(file)]));
	}

	private shapeIfChanged(programs: TrackedProgram[]): Partial<Shape> {
		const shape = JSON.stringify(
			programs.map(({state, graph}) => [state.project.id, state.members.size, graph.version]),
		);
		if (shape === this.sentShape) return {};
		this.sentShape = shape;
		return shapeOf(this.root, programs);
	}

	private readonly isChecked = (file: string): boolean => isWithin(this.root, file) || !isInstalled(file);
}
