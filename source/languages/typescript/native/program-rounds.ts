/**
 * Checks TypeScript 7's programs round by round: edited files first, then only what their edits can affect.
 * Invariant: each round works on one immutable snapshot. Paths are absolute, and relative in what it gives back.
 */
import {relative} from 'node:path';
import {setImmediate as nextTurn} from 'node:timers/promises';
import type {API, Program, Snapshot} from 'typescript/async';
import {isInstalled} from '../../../checks/files/disk.js';
import type {FileChange, FileResults} from '../../../checks/servers/adapter.js';
import {withoutRepeats} from '../../../checks/toolkit/diagnostics.js';
import {type ImportGraph, plainGraph} from '../../../checks/toolkit/import-graph.js';
import {isWithin} from '../../../system/paths.js';
import type {ConfigSet} from '../config-chain.js';
import {LookupFinder} from '../lookup-finder.js';
import type {ProgramFiles} from '../program-inputs.js';
import {checkInLanes} from './check-lanes.js';
import type {Pull} from './crowded-lines.js';
import {declarationsFrom, findLookups} from './native-questions.js';
import {fileDiagnostics, generalDiagnostics} from './program-diagnostics.js';
import {snapshotTaker} from './snapshots.js';
import {programStateOf, TrackedProgram} from './tracked-program.js';

const MOST_CHECKED_FIRST = 16;

export interface ProgramProgress {
	results: FileResults;
	done: number;
	total: number;
}

/** What the main thread keeps of the programs. Only the members' paths are absolute. */
export interface ProgramShape {
	covered: Set<string>;
	graphs: ImportGraph[];
	programs: ProgramFiles[];
}

/** The shape is undefined when it is as before. */
type ProgramOutcome = {kind: 'checked'; shape: ProgramShape | undefined} | {kind: 'superseded'};

export function programRounds(
	api: API<true>,
	root: string,
	configSet: ConfigSet,
	{onProgress, pull}: {onProgress(progress: ProgramProgress): void; pull: Pull},
) {
	const programs = new Map<string, TrackedProgram>();
	const takeSnapshot = snapshotTaker(api, configSet);
	const lookups = new LookupFinder();
	const openedForDeclarations = new Set<string>();
	const states = () => Array.from(programs.values(), ({state}) => state);
	let snapshot: Snapshot | undefined;
	let rechecking: Promise<FileResults | undefined> | undefined;
	/** Work stops once this has risen since the work began. */
	let interruptions = 0;
	let done = 0;
	let sentShape = '';

	async function advance(changes: readonly FileChange[], looseFiles: readonly string[]): Promise<void> {
		const older = snapshot;
		const {snapshot: taken, projects} = await takeSnapshot(looseFiles);
		snapshot = taken;
		for (const [id, program] of programs) {
			if (projects.some(project => project.id === id)) continue;
			programs.delete(id);
			publish([...program.results.keys(), ...program.general.keys()]);
		}
		const advancing = projects.map(async project => {
			const known = programs.get(project.id);
			const before = known?.state;
			const state = await programStateOf(project, before);
			const program =
				known ?? new TrackedProgram(state, lookups.importedByPackages, () => api.clearSourceFileCache());
			program.state = state;
			programs.set(project.id, program);
			for (const file of program.pending) if (!state.members.has(file)) program.pending.delete(file);
			const left = [...program.results.keys()].filter(file => !state.members.has(file));
			record(program, new Map(left.map(file => [file, []])));

			const isWanted = (file: string) => state.members.has(file);
			const edited = changes.map(({path}) => path).filter(isWanted);
			const first = edited.slice(0, MOST_CHECKED_FIRST);
			const finding = before ? program.affectedSince(before, changes) : ('everything' as const);
			// In a message of its own, so that the edits' syntax trees are read here while the server checks them.
			const checking = nextTurn().then(() => checkFiles(program, first));
			const [affected] = await Promise.all([finding, checking]);
			program.isCheckedThrough = affected === 'everything';
			if (affected === 'everything') program.tookShortcut = false;
			const toCheck = [...edited, ...(affected === 'everything' ? state.members : affected)];
			for (const file of toCheck) if (isWanted(file) && !first.includes(file)) program.pending.add(file);
		});
		await Promise.all(advancing);
		// An interrupted recheck may still be reading the older snapshot. If the server is gone by then, so is the snapshot.
		void Promise.allSettled([rechecking]).then(() => Promise.allSettled([older?.dispose()]));
	}

	async function workThrough(began: number): Promise<void> {
		for (const program of programs.values()) {
			if (!snapshot) return;
			// Asking for missing global types would have the program's own checker do the twins' work again.
			const usedTwins = await checkInLanes(api, snapshot, program.state.project, {
				files: [...program.pending],
				mayUseTwins: !program.mayLackGlobalTypes,
				shouldStop: () => interruptions !== began,
				check: (checker: Program, files) => checkFiles(program, files, checker),
			});
			if (usedTwins) program.isCheckedThrough = false;
		}
	}

	async function checkFiles(
		program: TrackedProgram,
		files: string[],
		checker = program.state.project.program,
	): Promise<void> {
		if (files.length === 0) return;
		const results = await fileDiagnostics(checker, files, pull);
		done += files.length;
		record(program, results);
	}

	async function checkGeneral(program: TrackedProgram): Promise<void> {
		const {project, config, members} = program.state;
		const home = config ?? [...members].find(file => !isInstalled(file)) ?? root;
		const before = program.general;
		program.general = await generalDiagnostics(
			project.program,
			home,
			program.mayLackGlobalTypes || program.isCheckedThrough,
		);
		publish([...before.keys(), ...program.general.keys()]);
	}

	async function checkAllAgain(): Promise<FileResults | undefined> {
		const began = interruptions;
		const found = new Map<TrackedProgram, FileResults>();
		for (const program of programs.values()) {
			if (!program.tookShortcut) continue;
			const {project, members} = program.state;
			const results: FileResults = new Map();
			for (const file of members) {
				results.set(file, (await fileDiagnostics(project.program, [file], pull)).get(file) ?? []);
				if (interruptions !== began) return undefined;
			}
			found.set(program, results);
		}
		const files = [...found].flatMap(([program, results]) => {
			program.tookShortcut = false;
			return store(program, results);
		});
		return merged(files);
	}

	/** Returns the files that have or had diagnostics. */
	function store(program: TrackedProgram, results: FileResults): string[] {
		const notable = [...results].filter(([file, found]) => found.length > 0 || program.results.has(file));
		for (const [file, found] of results) {
			program.pending.delete(file);
			if (found.length > 0) program.results.set(file, found);
			else program.results.delete(file);
		}
		return notable.map(([file]) => file);
	}

	function record(program: TrackedProgram, results: FileResults): void {
		if (results.size > 0) publish(store(program, results));
	}

	function publish(files: readonly string[]): void {
		const pending = [...programs.values()].reduce((sum, program) => sum + program.pending.size, 0);
		onProgress({results: merged(files), done, total: done + pending});
	}

	function merged(files: readonly string[]): FileResults {
		const sources = [...programs.values()].flatMap(({results, general}) => [general, results]);
		const all = (file: string) => withoutRepeats(sources.flatMap(source => source.get(file) ?? []));
		return new Map(files.map(file => [relative(root, file), all(file)]));
	}

	function shapeIfChanged(all: TrackedProgram[]): ProgramShape | undefined {
		const shape = JSON.stringify(
			all.map(({state, graph}) => [state.project.id, state.members.size, graph.version]),
		);
		if (shape === sentShape) return undefined;
		sentShape = shape;
		const short = (file: string) => (isWithin(root, file) ? file.slice(root.length + 1) : relative(root, file));
		const files = all.flatMap(({graph}) => [...graph.nodes.keys()]).filter(file => isWithin(root, file));
		return {
			covered: new Set(files.map(short)),
			graphs: all.map(({graph}) => plainGraph(graph.nodes, short)),
			programs: states().map(({config, members}) => ({config, members: [...members]})),
		};
	}

	return {
		async check(changes: readonly FileChange[], looseFiles: readonly string[]): Promise<ProgramOutcome> {
			const began = ++interruptions;
			done = 0;
			lookups.forget(changes);
			await advance(changes, looseFiles);
			const all = [...programs.values()];
			const graphing = Promise.all(all.map(each => each.completeGraph()));
			await Promise.all([graphing, workThrough(began)]);
			if (all.some(({pending}) => pending.size > 0)) return {kind: 'superseded'};
			await Promise.all(all.map(checkGeneral));
			return {kind: 'checked', shape: shapeIfChanged(all)};
		},
		newLookups: () => findLookups(api, lookups, [...programs.values()], root),
		emit(config: string, sources: string[]) {
			const isOpen = states().some(({project}) => project.configFileName === config);
			const mustOpen = !isOpen && !openedForDeclarations.has(config);
			if (mustOpen) openedForDeclarations.add(config);
			return declarationsFrom(api, config, sources, mustOpen);
		},
		recheckAll() {
			rechecking = checkAllAgain();
			return rechecking;
		},
		interrupt() {
			interruptions++;
		},
	};
}
