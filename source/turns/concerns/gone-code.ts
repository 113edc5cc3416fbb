/** Whether the code that a test used has gone too. */
import {readTestOutline} from '../../languages/syntax/tests.js';
import {isTestPath} from '../../model/test-paths.js';
import type {ChangedText} from './changed-text.js';
import {type PlacedTest, wordsUsedBy} from './placed-tests.js';

export async function goneCodeIn(changes: readonly ChangedText[]): Promise<(test: PlacedTest) => boolean> {
	const gone = new Set<string>();
	const kept = new Set<string>();
	for (const {path, fromPath = path, before, after} of changes) {
		if (isTestPath(fromPath)) continue;
		const earlier = await readTestOutline(fromPath, before ?? '');
		const later = await readTestOutline(path, after ?? '');
		for (const word of earlier?.codeWords ?? [])
			if (earlier?.definitions.has(word) || word.startsWith('"')) gone.add(word);
		for (const word of later?.codeWords ?? []) kept.add(word);
	}
	return ({test, file}) =>
		[...wordsUsedBy(test, file.before, isTestPath(file.change.path))].some(
			word => gone.has(word) && !kept.has(word),
		);
}
