/**
 * Keeps the problems that stand now and tells new from old.
 * Invariant: a problem is old only while it pairs with one of the baseline, and each of those pairs with one at most.
 */

import {hash} from 'node:crypto';
import {isDeepStrictEqual} from 'node:util';
import QuickLRU from 'quick-lru';
import type {FixedProblem, Reported, SavedReport} from '../../model/baselines.js';
import type {LspDiagnostic} from '../../model/diagnostics.js';
import {textLinesOf} from '../../model/diagnostics.js';
import type {FileProblems, Problem, ProblemChange, ProblemOrigin} from '../../model/problems.js';
import {severityRank} from '../../model/words/diagnostics.js';
import {addNew, remembered} from '../../system/collections.js';
import {pairDiagnostics, wordingFor} from './pairing.js';
import {identityOf} from './registry.js';

export const NO_ORIGIN: ProblemOrigin = {editId: null, suspects: []};

/** A problem, with the line of source that it is on. */
export interface ProblemSite {
	path: string;
	diagnostic: LspDiagnostic;
	line: string;
}

export interface FoundOrigin extends ProblemOrigin {
	/** The edit is an undo or a redo, which only brings back what another edit has made. */
	isRestored?: boolean;
	/** The edit is no agent's. A stash or a commit hook takes lines away and puts them back. */
	isByOther?: boolean;
	candidates?: readonly number[];
}

/** The origin of a problem that came or went, and a hash of its line if `isByOther`. */
type Blame = FoundOrigin & Pick<FixedProblem, 'lineSetAside'>;

/** For each server and file. */
const FIXED_KEPT = 50;
/** A minified line can have thousands of problems. */
const LONGEST_HASHED_LINE = 2000;
const MOST_RECENT_EFFECTS = 10_000;

type PairedProblem = Problem & {inBaseline?: LspDiagnostic};
type ProblemsInText = {text: string; problems: readonly PairedProblem[]};

interface ServerReport extends ProblemsInText {
	asOfEdit: number;
	baseline?: Reported;
	/** What stood in the file under its former name, until the first report under this one. */
	inherited?: ProblemsInText;
	isRenamed?: boolean;
	/** Oldest first. */
	fixed?: readonly FixedProblem[];
}

const startOf = ({diagnostic}: Problem) => diagnostic.range?.start ?? {line: 0, character: 0};

const bySeverityAndPosition = (a: Problem, b: Problem): number =>
	severityRank(a.diagnostic) - severityRank(b.diagnostic) ||
	startOf(a).line - startOf(b).line ||
	startOf(a).character - startOf(b).character;

const reportedOf = ({text, problems}: ProblemsInText): Reported => ({
	text,
	diagnostics: problems.map(each => each.diagnostic),
});

const isRepeat = (entry: ServerReport, now: Reported & {asOfEdit: number}): boolean =>
	entry.problems.length > 0 &&
	!entry.inherited &&
	!entry.isRenamed &&
	entry.asOfEdit === now.asOfEdit &&
	entry.text === now.text &&
	JSON.stringify(reportedOf(entry).diagnostics) === JSON.stringify(now.diagnostics);

export class ProblemLedger {
	/** By path, then server. */
	readonly #entries = new Map<string, Map<string, ServerReport>>();
	readonly #merged = new Map<string, FileProblems>();
	readonly #changedPaths = new Set<string>();
	readonly #recentEffects = new QuickLRU<string, true>({maxSize: MOST_RECENT_EFFECTS});
	#hidden: {whole: readonly string[]; butForEdits: readonly string[]} = {whole: [], butForEdits: []};
	#files: readonly FileProblems[] | undefined;
	lastProblemId = 0;

	/** Replaces what the server says of the file. `originOf` is asked about each problem that came or went. */
	report(
		server: string,
		path: string,
		now: Reported & {asOfEdit: number},
		originOf: (site: ProblemSite) => FoundOrigin,
	): ProblemChange[] {
		const entry = this.#entry(server, path);
		// Most of a recheck repeats what is known.
		if (isRepeat(entry, now)) return [];
		const previous = entry.inherited ?? entry;
		const byDiagnostic = new Map(previous.problems.map(problem => [problem.diagnostic, problem]));
		const continued = pairDiagnostics(reportedOf(previous), now);
		const earlierOf = (diagnostic: LspDiagnostic) => byDiagnostic.get(continued.get(diagnostic) as LspDiagnostic);

		// An old problem may come back, as when a syntax error hid it or its fix is undone.
		const inUse = new Set(now.diagnostics.map(diagnostic => earlierOf(diagnostic)?.inBaseline));
		const gone = entry.baseline?.diagnostics.filter(old => !inUse.has(old)) ?? [];
		const fresh = now.diagnostics.filter(diagnostic => !earlierOf(diagnostic)?.inBaseline);
		const goneFromBaseline = {text: entry.baseline?.text ?? '', diagnostics: gone};
		const returned = pairDiagnostics(goneFromBaseline, {text: now.text, diagnostics: fresh});

		const effects: ProblemChange[] = [];
		const blamer = (text: string, change: ProblemChange['change']) => {
			let lines: string[] | undefined;
			return (diagnostic: LspDiagnostic): Blame => {
				lines ??= textLinesOf(text);
				const line = lines[diagnostic.range?.start.line ?? 0] ?? '';
				const origin = originOf({path, diagnostic, line});
				const {editId, suspects, candidates = suspects} = origin;
				if (editId !== null) effects.push({editId, suspects, candidates, change, path, diagnostic, text});
				const canBeSetAside = origin.isByOther && line.length <= LONGEST_HASHED_LINE;
				return canBeSetAside ? {...origin, lineSetAside: hash('sha1', line, 'base64')} : origin;
			};
		};
		const blame = blamer(now.text, 'introduced');
		const credit = blamer(previous.text, 'gone');

		const fixed = [...(entry.fixed ?? [])];
		const wordingOf = wordingFor(fixed.map(({diagnostic}) => diagnostic));
		function causeOf(diagnostic: LspDiagnostic): ProblemOrigin {
			const origin = blame(diagnostic);
			const {isRestored, lineSetAside} = origin;
			const isBack = (each: FixedProblem) =>
				(isRestored || (lineSetAside && each.lineSetAside === lineSetAside)) &&
				wordingOf(each.diagnostic) === wordingOf(diagnostic);
			const place = fixed.findLastIndex(isBack);
			return place < 0 ? origin : (fixed.splice(place, 1)[0] as FixedProblem);
		}

		const problems = now.diagnostics.map((diagnostic): PairedProblem => {
			const earlier = earlierOf(diagnostic);
			const inBaseline = earlier?.inBaseline ?? returned.get(diagnostic);
			const cause = earlier ?? causeOf(diagnostic);
			const {editId, suspects} = inBaseline ? NO_ORIGIN : cause;
			if (!earlier) this.lastProblemId++;
			const id = earlier?.id ?? this.lastProblemId;
			return {id, server, path, diagnostic, isNew: !inBaseline, inBaseline, editId, suspects};
		});
		const kept = new Set(continued.values());
		for (const {diagnostic, editId, suspects} of entry.isRenamed ? [] : previous.problems) {
			if (kept.has(diagnostic)) continue;
			const {lineSetAside} = credit(diagnostic);
			if (editId !== null) fixed.push({diagnostic, editId, suspects, lineSetAside});
		}

		const {text, asOfEdit} = now;
		Object.assign(entry, {
			text,
			asOfEdit,
			problems,
			fixed: fixed.slice(-FIXED_KEPT),
			inherited: undefined,
			isRenamed: false,
		});
		if (problems.length + fixed.length === 0 && !entry.baseline) this.#entries.get(path)?.delete(server);
		this.#changed(path);
		return effects.map(effect => this.#markIfRepeat(effect));
	}

	/** Takes what stands as old: everywhere, or for one server's report on one file. */
	takeAsBaseline(only?: {server: string; path: string}): void {
		for (const path of only ? [only.path] : [...this.#entries.keys()]) {
			for (const [server, entry] of this.#entries.get(path) ?? []) {
				if (only && server !== only.server) continue;
				entry.baseline = entry.problems.length > 0 ? reportedOf(entry) : undefined;
				const old = {...NO_ORIGIN, isNew: false};
				entry.problems = entry.problems.map(each => ({...each, ...old, inBaseline: each.diagnostic}));
			}
			this.#changed(path);
		}
	}

	/** For old problems that could not be seen before. One that already stands as new stays so. */
	replaceBaseline(server: string, path: string, old: Reported): void {
		const entry = this.#entry(server, path);
		const pairs = pairDiagnostics(old, reportedOf(entry));
		const knownAsNew = new Set(entry.problems.filter(({isNew}) => isNew).map(each => pairs.get(each.diagnostic)));
		entry.baseline = {text: old.text, diagnostics: old.diagnostics.filter(each => !knownAsNew.has(each))};
		entry.problems = entry.problems.map(each =>
			each.isNew ? each : {...each, inBaseline: pairs.get(each.diagnostic)},
		);
		this.#changed(path);
	}

	/** Keeps of the baseline only the problems that still stand, so that nothing quotes these files' past. */
	forgetPast(paths: readonly string[]): void {
		for (const path of paths) {
			for (const entry of this.#entries.get(path)?.values() ?? []) {
				entry.problems = entry.problems.map(each => ({...each, inBaseline: each.inBaseline && each.diagnostic}));
				entry.baseline = {text: entry.text, diagnostics: entry.problems.flatMap(each => each.inBaseline ?? [])};
			}
			this.#changed(path);
		}
	}

	/** The files of which anything is kept, or only those that one server has reported on. */
	paths(server?: string): string[] {
		return [...this.#entries].flatMap(([path, byServer]) => (!server || byServer.has(server) ? path : []));
	}

	/** The files whose reports differ from when this was last asked. */
	takeChangedPaths(): string[] {
		const paths = [...this.#changedPaths];
		this.#changedPaths.clear();
		return paths;
	}

	save(path: string): SavedReport[] {
		return Array.from(this.#entries.get(path) ?? [], ([server, entry]) => {
			const {text, problems} = entry.inherited ?? entry;
			const places = new Map(entry.baseline?.diagnostics.map((diagnostic, place) => [diagnostic, place]));
			const saved = problems.map(({server: _server, path: _path, inBaseline, ...problem}) => ({
				...problem,
				inBaseline: (inBaseline && places.get(inBaseline)) ?? -1,
			}));
			return {
				server,
				text,
				asOfEdit: entry.asOfEdit,
				problems: saved,
				baseline: entry.baseline,
				fixed: entry.fixed,
			};
		});
	}

	load(path: string, reports: readonly SavedReport[]): void {
		for (const {server, problems: saved, ...report} of reports) {
			const problems = saved.map(each => {
				return {...each, server, path, inBaseline: report.baseline?.diagnostics[each.inBaseline]};
			});
			Object.assign(this.#entry(server, path), report, {problems});
		}
		this.#refresh(path);
	}

	/** Given the same reports from here on, the two give each problem the same id. */
	copy(): ProblemLedger {
		const copy = new ProblemLedger();
		copy.#hidden = this.#hidden;
		copy.lastProblemId = this.lastProblemId;
		for (const [path, byServer] of this.#entries) {
			for (const [server, entry] of byServer) Object.assign(copy.#entry(server, path), entry);
			copy.#refresh(path);
		}
		return copy;
	}

	/** Lets a renamed file keep its problems' ages and causes. */
	fileRenamed(from: string, to: string): void {
		for (const [server, entry] of this.#entries.get(from) ?? []) {
			const {text, problems} = entry.inherited ?? entry;
			Object.assign(this.#entry(server, to), {baseline: entry.baseline, inherited: {text, problems}});
			entry.isRenamed = true;
			this.#changedPaths.add(to);
		}
	}

	/** Leaves out all problems of some servers, and of others those that no edit has caused. Their baselines are kept. */
	hideServers(whole: readonly string[], butForEdits: readonly string[] = []): void {
		if (isDeepStrictEqual(this.#hidden, {whole, butForEdits})) return;
		this.#hidden = {whole, butForEdits};
		for (const path of [...this.#entries.keys()]) this.#refresh(path);
	}

	file(path: string): FileProblems | undefined {
		return this.#merged.get(path);
	}

	/** By path. The same array until something changes. */
	files(): readonly FileProblems[] {
		this.#files ??= [...this.#merged.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
		return this.#files;
	}

	/** A repeat is still passed on, so that no hidden problem goes unweighed. */
	#markIfRepeat(effect: ProblemChange): ProblemChange {
		const key = `${effect.editId} ${effect.change} ${effect.path} ${identityOf(effect.diagnostic)}`;
		if (this.#recentEffects.has(key)) return {...effect, isRepeat: true};
		this.#recentEffects.set(key, true);
		return effect;
	}

	#entry(server: string, path: string): ServerReport {
		const byServer = remembered(this.#entries, path, () => new Map<string, ServerReport>());
		return remembered(byServer, server, () => ({text: '', problems: [], asOfEdit: 0}));
	}

	#changed(path: string): void {
		this.#changedPaths.add(path);
		this.#refresh(path);
	}

	#refresh(path: string): void {
		const all = this.#entries.get(path) ?? new Map<string, ServerReport>();
		if (all.size === 0) this.#entries.delete(path);
		const {whole, butForEdits} = this.#hidden;
		const isShown = ({server, editId}: Problem) =>
			!whole.includes(server) && (editId !== null || !butForEdits.includes(server));
		const entries = [...all.values()]
			.filter(entry => entry.problems.some(isShown))
			.sort((a, b) => b.asOfEdit - a.asOfEdit);
		// Two roots of a monorepo can both report a file that they share.
		const seen = new Set<string>();
		const problems = entries
			.flatMap(entry => entry.problems.filter(isShown))
			.filter(problem => addNew(seen, identityOf(problem.diagnostic)))
			.sort(bySeverityAndPosition);
		const [latest] = entries;
		if (!latest && !this.#merged.has(path)) return;
		if (latest) this.#merged.set(path, {path, text: latest.text, asOfEdit: latest.asOfEdit, problems});
		else this.#merged.delete(path);
		this.#files = undefined;
	}
}
