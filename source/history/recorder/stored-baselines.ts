/**
 * Keeps the baselines and their problems in the store.
 * Invariant: a file's text is named there by its hash, so that what is excluded or forgotten gets no second copy.
 */
import {join} from 'node:path';
import type {SavedBaselines} from '../../checks/baseline/types.js';
import {textOfVersion, textOnDisk} from '../../checks/checked-text.js';
import type {SavedReport} from '../../checks/diagnostics/ledger.js';
import {memoized} from '../../system/collections.js';
import {versionOf} from '../diff/file-diff.js';
import {sha256} from '../state.js';
import type {Store} from '../store/store.js';

const hashOfText = (text: string): string => sha256(Buffer.from(text));

const withTexts = (byBaseline: SavedReport[][], replace: (text: string) => string): SavedReport[][] =>
	byBaseline.map(reports =>
		reports.map(({text, baseline, ...report}) => ({
			...report,
			text: replace(text),
			baseline: baseline && {...baseline, text: replace(baseline.text)},
		})),
	);

/** With `isWhole` unset, only these files are replaced. That returns false if there is nothing to add them to. */
export function saveBaselines(store: Store, {files, ...facts}: SavedBaselines, isWhole: boolean): boolean {
	if (!isWhole && store.fact('baselines') === undefined) return false;
	const {sql} = store;
	store.transaction(() => {
		if (isWhole) sql.exec('DELETE FROM problems');
		for (const [path, reports] of files) {
			const row = JSON.stringify(withTexts(reports, hashOfText));
			if (reports.flat().length === 0) sql.run('DELETE FROM problems WHERE path = ?', path);
			else sql.run('INSERT OR REPLACE INTO problems (path, reports) VALUES (?, ?)', path, row);
		}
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
	const rows = store.sql.rows<[string, string]>('SELECT path, reports FROM problems');
	const files = rows.map(([path, row]): SavedBaselines['files'][number] => {
		const textWith = memoized((hash: string) => {
			for (const text of textsOf(store, root, path)) if (text && hashOfText(text) === hash) return text;
			return '';
		});
		return [path, withTexts(JSON.parse(row), textWith)];
	});
	return {...JSON.parse(facts), files};
}
