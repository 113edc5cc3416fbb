/**
 * Tells the servers of changes and keeps their results in the baselines' ledgers.
 * Invariant: a server's problems are shown only once it has answered in this run, and it is known which are old.
 */
import {join} from 'node:path';
import {textOnDisk} from '../history/checked-text.js';
import type {FileChange} from '../history/watch/types.js';
import type {SavedBaselines} from '../model/baselines.js';
import type {Config} from '../model/config.js';
import {isError, isErrorOrWarning} from '../model/counts.js';
import type {FileDiff} from '../model/diffs.js';
import type {Edit} from '../model/edits.js';
import {editsAfter, pathsOf} from '../model/edits.js';
import type {FileProblems, Problem, ProblemChange, ServerStatus} from '../model/problems.js';
import {logBug} from '../system/bug-log.js';
import {addNew, remembered} from '../system/collections.js';
import type {ErrorMessage} from '../system/errors.js';
import {someOf} from '../system/words.js';
import type {Baseline, Intake} from './baseline/baseline.js';
import {BaselineSet} from './baseline/baseline-set.js';
import type {EarlierResults} from './baseline/earlier-check.js';
import {Suspects} from './blame/suspects.js';
import {MoveSpotter} from './move-spotter.js';
import {createProjectServers} from './servers/project-servers.js';
import type {Checkers, CheckResources, Languages, ProjectServers, ServerEvent} from './servers/types.js';
import type {WithheldFiles} from './withheld-files.js';

type Results = Extract<ServerEvent, {kind: 'results'}>;
type HeldResults = Map<string, Results & {text: string}>;

/** Results of which some may be old are held back until it is known which. */
interface Holding {
	held: HeldResults;
	/** Set once the server has checked up to this revision. */
	deciding?: {revision: number; decided: Promise<void>};
}

const isUp = ({state}: ServerStatus): boolean => state !== 'failed' && state !== 'missing';

export interface CheckListener {
	/** Resolves once every change now on disk has gone through `filesChanged`. Never rejects. */
	catchUp(): Promise<void>;
	/** Never rejects. */
	diff(editId: number): Promise<FileDiff | undefined>;
	/** The file's text just before an edit. Never rejects. */
	textBefore(editId: number): Promise<string | undefined>;
	/** What the server says of the tree as it was right after an edit, if that can be found out. */
	resultsAt(editId: number, server: string): Promise<EarlierResults | undefined>;
	onChange(what: 'results' | 'checked' | 'status'): void;
	onEffect(effect: ProblemChange): void;
	onBug(error: unknown, activity: string): ErrorMessage;
}

export class Checks {
	readonly servers: ProjectServers;
	readonly baselines = new BaselineSet();
	revision = 0;
	/** Once set, a result may have been lost, so no check is complete. */
	bug: ErrorMessage | undefined;
	readonly #suspects = new Suspects({
		canAffect: (...question) => this.servers.canAffect(...question),
		diff: id => this.listener.diff(id),
	});
	readonly #moves = new MoveSpotter();
	/** By server. */
	readonly #holdings = new Map<string, Holding>();
	/** The servers whose problems are shown. */
	readonly #answered = new Set<string>();
	/** By server, how it stood at the start. */
	#firstStates = new Map<string, ServerStatus['state']>();
	#queue = Promise.resolve();
	#queued = 0;
	/** While a look at the disk is under way, any result may turn out to be out of date. */
	#looking = 0;

	constructor(
		private readonly root: string,
		config: Config,
		private readonly languages: Languages,
		resources: CheckResources,
		readonly withheld: WithheldFiles,
		private readonly listener: CheckListener,
	) {
		this.servers = createProjectServers({
			root,
			languages,
			...resources,
			untrustedFolders: () => withheld.folders,
			onEvent: event => this.guard(() => this.#take(event)),
			auditShare: config.auditPercent / 100,
			onMistaken: (server, paths) => void this.#logMistake(server, paths),
			onInputsWaiting: () => void listener.catchUp(),
		});
	}

	get isBusy(): boolean {
		return this.servers.isBusy() || this.#decisions('all').length > 0 || this.#queued > 0;
	}

	get problemFiles(): readonly FileProblems[] {
		return this.baselines.current.ledger.files();
	}

	get problemFilesByFirstBaseline(): readonly FileProblems[] {
		return this.baselines.first.ledger.files();
	}

	get newErrors(): Problem[] {
		return this.problemFiles.flatMap(file => file.problems.filter(each => each.isNew && isError(each)));
	}

	get newCompilerErrors(): Problem[] {
		return this.newErrors.filter(({server}) => !this.servers.isLinter(server));
	}

	get lastProblemId(): number {
		return this.baselines.first.ledger.lastProblemId;
	}

	/** Whether some compiler has yet to tell which problems are old. */
	get isAwaitingBaseline(): boolean {
		const compilers = this.servers.statuses().filter(status => isUp(status) && !this.servers.isLinter(status.id));
		return compilers.some(({id}) => !this.baselines.current.servers.has(id));
	}

	#decisions(of: Checkers): Promise<void>[] {
		const holdings = [...this.#holdings].filter(([server]) => of === 'all' || !this.servers.isLinter(server));
		return holdings.flatMap(([, {deciding}]) => deciding?.decided ?? []);
	}

	start(files: readonly string[]): void {
		this.servers.start(this.withheld.admit(files));
		this.#firstStates = new Map(this.servers.statuses().map(({id, state}) => [id, state]));
	}

	/** Why a file of a known language is not being checked, or undefined when it is, or when it is not code. */
	whyUnchecked(path: string): string | undefined {
		return this.bug?.cause ?? this.withheld.whyUnchecked(path) ?? this.servers.whyUnchecked(path);
	}

	/** Goes on from an earlier run. `log` has the edits that were stored until now. */
	load(saved: SavedBaselines, log: readonly Edit[]): void {
		this.baselines.load(saved);
		this.#hideUntrusted();
		for (const baseline of this.baselines.all) this.#noteEdits(baseline, editsAfter(log, baseline.editId));
		this.filesChanged([], editsAfter(log, saved.checkedThrough));
	}

	filesChanged(changes: readonly FileChange[], edits: readonly Edit[]): void {
		const moves = this.#moves.among(edits);
		for (const baseline of this.baselines.all) {
			this.#noteEdits(baseline, edits);
			for (const {from, to} of moves) baseline.noteMove(from, to);
		}
		this.#noteChanged(changes.map(({path}) => path));
		this.revision++;
		const reading = this.#suspects.add(edits, this.revision, this.servers.isBusy())?.catch(this.noteBug);
		if (reading) this.#enqueue(() => reading);
		this.servers.filesChanged(this.withheld.admitChanges(changes), this.revision);
	}

	/**
	 * Finds what has changed among the servers' inputs while `recording` does so for the project's files. The servers
	 * hear of it with that batch if there is one, so that a problem can be traced to the batch's edits.
	 */
	async catchUp(recording?: Promise<unknown>): Promise<void> {
		this.#looking++;
		const [recorded] = await Promise.allSettled([recording, this.servers.sweepInputs().catch(this.noteBug)]);
		this.#looking--;
		this.guard(() => {
			const released = this.withheld.release().map((path): FileChange => ({path, kind: 'created'}));
			if (released.length > 0) this.servers.filesChanged(released, ++this.revision);
			if (this.servers.hasInputChanges()) this.filesChanged([], []);
		});
		if (recorded.status === 'rejected') throw recorded.reason;
	}

	/** Whether a problem may be passed on although checking is still under way. */
	isCurrent({server, path}: Problem): boolean {
		const isHeld = this.#holdings.get(server)?.held.has(path);
		return this.#queued === 0 && this.#looking === 0 && !isHeld && this.servers.isCurrent(server, path);
	}

	/** Resolves once every batch so far has been checked, or cannot be. */
	async whenChecked(by: Checkers = 'all'): Promise<void> {
		const {revision} = this;
		await this.servers.whenChecked(revision, by);
		await this.#queue;
		if (this.#decisions(by).length === 0) return;
		await Promise.all(this.#decisions(by));
		await this.servers.whenChecked(this.revision, by);
		await this.#queue;
	}

	/** Runs work that the results depend on. */
	guard(work: () => void): void {
		try {
			work();
		} catch (error) {
			this.noteBug(error);
		}
	}

	/** A result may have been lost to it. */
	readonly noteBug = (error: unknown): void => {
		const message = this.listener.onBug(error, 'keeping track of problems');
		this.bug ??= message;
	};

	async #logMistake(server: string, paths: string[]): Promise<void> {
		// A tool that reads the disk itself may have seen a write that the watcher has yet to report.
		const {revision} = this;
		await this.listener.catchUp();
		if (this.revision !== revision) return;
		logBug(
			new Error(`${server} had wrong results for ${someOf(paths, 10)}, now corrected`),
			'auditing its shortcuts',
		);
	}

	#hideUntrusted(): void {
		const down = this.servers
			.statuses()
			.filter(status => !isUp(status))
			.map(({id}) => id);
		const silent = [...this.baselines.first.servers].filter(id => !this.#answered.has(id));
		for (const {ledger} of this.baselines.all)
			ledger.hideServers([...new Set([...down, ...silent])], this.servers.sideServers());
	}

	#noteEdits(baseline: Baseline, edits: readonly Edit[]): void {
		baseline.noteEdited(edits.flatMap(pathsOf));
		baseline.lacks.noteEdits(edits, this.languages.builtIn);
	}

	/** For files that may have changed, with or without an edit. */
	#noteChanged(paths: readonly string[]): void {
		for (const baseline of this.baselines.all) baseline.noteChanged(paths);
	}

	/** Servers' events wait, in order, for the diffs by which their results are weighed. */
	#enqueue(work: () => unknown): void {
		const done = () => {
			this.#queued--;
			if (this.#queued === 0) this.listener.onChange('status');
		};
		this.#queued++;
		this.#queue = this.#queue.then(work).catch(this.noteBug).then(done).catch(this.noteBug);
	}

	#take(event: ServerEvent): void {
		if (event.kind === 'inputs-changed') {
			this.#noteChanged(event.paths);
			return;
		}
		const isShown = event.kind === 'results' && event.diagnostics.length > 0;
		const {text, changedAt} = isShown ? textOnDisk(join(this.root, event.path)) : {text: '', changedAt: 0};
		if (isShown && changedAt > event.startedAt) {
			this.#enqueue(async () => this.#receive(event, (await this.#textWhenChecked(event)) ?? text));
		} else if (this.#queued > 0) {
			this.#enqueue(() => this.#receive(event, text));
		} else {
			this.#receive(event, text);
		}
	}

	/** For a file that was written again after its check began. Positions in the results refer to the earlier text. */
	async #textWhenChecked({path, revision}: Results): Promise<string | undefined> {
		if (this.#suspects.firstEditAfter(path, revision) === undefined) await this.listener.catchUp();
		const editId = this.#suspects.firstEditAfter(path, revision);
		return editId === undefined ? undefined : this.listener.textBefore(editId);
	}

	#receive(event: Exclude<ServerEvent, {kind: 'inputs-changed'}>, text: string): void {
		if (event.kind === 'status') this.#hideUntrusted();
		else if (event.kind === 'results') this.#takeResults(event, text);
		else this.#takeChecked(event.server, event.revision);
		this.listener.onChange(event.kind);
	}

	#takeResults(event: Results, text: string): void {
		const {server, path, isAfterSetup} = event;
		const mayHaveGotMore = isAfterSetup && this.baselines.all.some(({lacks}) => lacks.byServer.has(server));
		const holding = this.#holdingOf(server, mayHaveGotMore);
		if (holding) holding.held.set(path, {...event, text});
		else for (const baseline of this.baselines.all) this.#report(baseline, event, text);
	}

	#takeChecked(server: string, revision: number): void {
		const holding = this.#holdingOf(server);
		if (holding) holding.deciding = {revision, decided: holding.deciding?.decided ?? this.#decide(server, holding)};
		else this.#noteChecked(server, revision);
	}

	#holdingOf(server: string, mustHold = false): Holding | undefined {
		if (this.#answered.has(server) && !mustHold) return this.#holdings.get(server);
		return remembered(this.#holdings, server, () => ({held: new Map()}));
	}

	#intakeFor(baseline: Baseline, server: string, results: HeldResults): Intake {
		const lacks = this.servers.lacksOf(server);
		const canAffect = (changed: string, path: string) => this.servers.canAffect(server, changed, path);
		const met = baseline.lacks.takeMet(server, lacks);
		const firstState = this.#firstStates.get(server) ?? 'missing';
		const wasAbsent = !baseline.servers.has(server) && (firstState === 'missing' || firstState === 'failed');
		if (wasAbsent) met.push({reason: firstState, isInstall: firstState === 'missing'});
		return {server, results, canAffect, lacks, isAfterArrival: baseline.lacks.areAsThen(met)};
	}

	async #decide(server: string, holding: Holding): Promise<void> {
		const {held} = holding;
		// The server reads the disk itself, so it may have seen a write that the watcher has yet to report.
		await this.listener.catchUp();
		const intakes = new Map<Baseline, Intake>();
		const intakeFor = (baseline: Baseline) =>
			remembered(intakes, baseline, () => this.#intakeFor(baseline, server, held));
		const earlier = new Map<Baseline, EarlierResults | undefined>();
		try {
			for (const baseline of this.baselines.all.filter(each => each.needsEarlierCheck(intakeFor(each)))) {
				earlier.set(baseline, await this.listener.resultsAt(baseline.editId, server));
				await this.listener.catchUp();
			}
		} catch (error) {
			this.noteBug(error);
		}
		this.guard(() => {
			this.#holdings.delete(server);
			const isFirst = addNew(this.#answered, server);
			for (const baseline of this.baselines.all) {
				baseline.addOldProblems(intakeFor(baseline), earlier.get(baseline));
				if (isFirst) this.#reportFirst(baseline, server, held);
				else for (const results of held.values()) this.#report(baseline, results, results.text);
			}
			this.#hideUntrusted();
			if (holding.deciding) this.#noteChecked(server, holding.deciding.revision);
		});
		this.guard(() => this.listener.onChange('checked'));
	}

	/** First results leave out the files that are clean. */
	#reportFirst(baseline: Baseline, server: string, held: HeldResults): void {
		for (const path of new Set([...baseline.ledger.paths(server), ...held.keys()])) {
			const {diagnostics = [], text = ''} = held.get(path) ?? {};
			this.#report(baseline, {server, path, diagnostics, revision: this.revision}, text);
		}
	}

	#noteChecked(server: string, revision: number): void {
		const up = this.servers
			.statuses()
			.filter(isUp)
			.map(({id}) => id);
		this.#suspects.serverChecked(server, revision, up);
		// One that has ended with no results to show for it explains none that come later.
		for (const {lacks} of this.baselines.all) lacks.takeMet(server, this.servers.lacksOf(server));
	}

	#report(
		baseline: Baseline,
		{server, path, diagnostics, revision}: Omit<Results, 'kind' | 'startedAt'>,
		text: string,
	): void {
		const now = {text, diagnostics, asOfEdit: this.#suspects.latestEditTo(path, revision)};
		const effects = baseline.ledger.report(server, path, now, this.#suspects.originFinder(server, path, revision));
		if (baseline !== this.baselines.current) return;
		for (const effect of effects.filter(isErrorOrWarning)) this.listener.onEffect(effect);
	}
}
