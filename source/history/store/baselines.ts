/**
 * Keeps the baselines and their problems in the store.
 * Invariant: a file's text and a problem's message are named there by their hashes, so that what is excluded or forgotten gets no second copy.
 */
import {join} from 'node:path';
import type {SavedBaselines, SavedReport} from '../../model/baselines.js';
import {sealed} from '../../model/baselines.js';
import type {LspDiagnostic} from '../../model/diagnostics.js';
import {memoized} from '../../system/collections.js';
import {textOfVersion, textOnDisk} from '../checked-text.js';
import {versionOf} from '../diff/file-diff.js';
import {sha256} from '../state.js';
import type {Store} from './store.js';

const hashOfText = (text: string): string => sha256(Buffer.from(text));

const withTexts = (byBaseline: SavedReport[][], replace: (text: string) => string): SavedReport[][] =>
	byBaseline.map(reports =>
		reports.map(({text, baseline, ...report}) => ({
			...report,
			text: replace(text),
			baseline: baseline && {...baseline, text: replace(baseline.text)},
		})),
	);

function withSealedMessages({problems, baseline, fixed, ...report}: SavedReport): SavedReport {
	const seal = (diagnostic: LspDiagnostic) => ({...diagnostic, message: sealed(diagnostic.message)});
	return {
		...report,
		problems: problems.map(problem => ({...problem, diagnostic: seal(problem.diagnostic)})),
		baseline: baseline && {...baseline, diagnostics: baseline.diagnostics.map(seal)},
		fixed: fixed?.map(problem => ({...problem, diagnostic: seal(problem.diagnostic)})),
	};
}

function saveReports({sql}: Store, path: string, byBaseline: SavedReport[][]): void {
	const row = JSON.stringify(byBaseline.map(reports => reports.map(withSealedMessages)));
	if (byBaseline.flat().length === 0) sql.run('DELETE FROM problems WHERE path = ?', path);
	else sql.run('INSERT OR REPLACE INTO problems (path, reports) VALUES (?, ?)', path, row);
}

const storedReports = ({sql}: Store): SavedBaselines['files'] =>
	sql.rows<[string, string]>('SELECT path, reports FROM problems').map(([path, row]) => [path, JSON.parse(row)]);

/** Format 2 kept messages as they were. */
export function sealStoredMessages(store: Store): void {
	for (const [path, reports] of storedReports(store)) saveReports(store, path, reports);
}

/** With `isWhole` unset, only these files are replaced. That returns false if there is nothing to add them to. */
export function saveBaselines(store: Store, {files, ...facts}: SavedBaselines, isWhole: boolean): boolean {
	if (!isWhole && store.fact('baselines') === undefined) return false;
	store.transaction(() => {
		if (isWhole) store.sql.exec('DELETE FROM problems');
		for (const [path, reports] of files) saveReports(store, path, withTexts(reports, hashOfText));
		store.setFact('baselines', JSON.stringify(facts));
	});
	return true;
}

/** The texts that a file has had, likeliest first. */
function* textsOf({files, log, blobs}: Store, root: string, path: string): Generator<string | undefined> {
	const textIn = (state: string | undefined) => state && textOfVersion(versionOf(state, blobs.load));
	yield textOnDisk(join(root, path)).text;
	yield textIn(files.get(path)?.state);
	for (const {before} of log.touching(path).reverse()) yield textIn(before);
}

export function loadBaselines(store: Store, root: string): SavedBaselines | undefined {
	const facts = store.fact('baselines');
	if (facts === undefined) return undefined;
	const files = storedReports(store).map(([path, reports]): SavedBaselines['files'][number] => {
		const textWith = memoized((hash: string) => {
			for (const text of textsOf(store, root, path)) if (text && hashOfText(text) === hash) return text;
			return '';
		});
		return [path, withTexts(reports, textWith)];
	});
	return {...JSON.parse(facts), files};
}
