/** Finds which diagnostics of a file's new text are those of an older text, moved. In doubt, there is no pair. */

import type {Reported, Wording} from '../../model/baselines.js';
import {hashOfWording, isSealed, WORDINGS} from '../../model/baselines.js';
import type {LspDiagnostic} from '../../model/diagnostics.js';
import {textLinesOf} from '../../model/diagnostics.js';
import {groupBy, memoized} from '../../system/collections.js';
import {regionsOf} from './regions.js';

interface Location {
	region: number | undefined;
	line: string;
	start: number;
	/** The marked text, without its layout. */
	marked: string;
	isAtTop: boolean;
}

const LONGEST_MARK = 100;
const LONGEST_LINE = 500;
const CAPITALISED = /(?<![\w$])\p{Lu}[\p{L}\d_$]*/gu;

/** Drops all that formatters add and take away. */
const withoutLayout = (text: string): string => text.replace(/[\s'",;()\\]+/g, '');

/** Gives the way to compare others' wording with that of these diagnostics, whose messages may have been stored. */
export function wordingFor(
	earlier: readonly LspDiagnostic[],
	form: Wording = 'exact',
): (diagnostic: LspDiagnostic) => string {
	const isStored = earlier.some(({message}) => isSealed(message));
	const comparable = isStored ? (message: string) => hashOfWording(message, form) : WORDINGS[form];
	return ({severity, code, source, message}) => JSON.stringify([severity, code, source, comparable(message)]);
}

type LocationKey = (location: Location) => string | undefined;

/** Ways to tell that two locations are one, surest first. */
const LOCATION_KEYS: readonly LocationKey[] = [
	({region, line, start}) =>
		`${region} ${start - line.search(/\S|$/)} ${line.length < LONGEST_LINE ? line.trim() : ''}`,
	// The line was edited or reformatted round the problem: the marked text is still in the same stretch.
	({region, marked}) => `${region} ${marked}`,
	// What concerns a whole file stays at its top, whatever is inserted there.
	({isAtTop}) => (isAtTop ? 'top' : undefined),
];

/**
 * For a problem that is worded otherwise: its line is as it was, but for renamed types. Those are the names that only one
 * of the texts has. A problem that marks nothing but such a name is about another thing now.
 */
function sameButForRenames(before: string, after: string): LocationKey {
	const namesIn = memoized((text: string) => new Set(text.match(CAPITALISED)));
	const isKept = (name: string) => namesIn(before).has(name) && namesIn(after).has(name);
	const withoutRenamed = (code: string) => code.replace(CAPITALISED, name => (isKept(name) ? name : '?')).trim();
	return ({region, line, start, marked}) => {
		if (line.length >= LONGEST_LINE) return undefined;
		const name = /^[\p{L}\d_$.]+$/u.test(marked) ? marked : '';
		return JSON.stringify([region, name, withoutRenamed(line.slice(0, start)), withoutRenamed(line.slice(start))]);
	};
}

function locationOf({range}: LspDiagnostic, lines: readonly string[], regions: readonly number[]): Location {
	const {line = 0, character = 0} = range?.start ?? {};
	const end = range?.end ?? {line, character};
	const marked = lines.slice(line, Math.min(end.line + 1, line + LONGEST_MARK)).map((text, index) => {
		const part = text.slice(index === 0 ? character : 0, line + index === end.line ? end.character : undefined);
		return part.slice(0, 10 * LONGEST_MARK);
	});
	return {
		region: regions[Math.min(line, regions.length - 1)],
		line: lines[line] ?? '',
		start: character,
		marked: withoutLayout(marked.join('')).slice(0, LONGEST_MARK),
		isAtTop: line === 0 && character === 0,
	};
}

/** Maps each diagnostic of `after` that continues one of `before` to that one. None is used twice. */
export function pairDiagnostics(before: Reported, after: Reported): Map<LspDiagnostic, LspDiagnostic> {
	const pairs = new Map<LspDiagnostic, LspDiagnostic>();
	if (before.diagnostics.length === 0 || after.diagnostics.length === 0) return pairs;
	const [oldLines, newLines] = [textLinesOf(before.text), textLinesOf(after.text)];
	// After a formatter, a diff of lines misleads, and nothing can have moved past anything else.
	const isReformatted =
		oldLines.length !== newLines.length && withoutLayout(before.text) === withoutLayout(after.text);
	const regions = isReformatted ? {before: [0], after: [0]} : regionsOf(oldLines, newLines);
	const taken = new Set<LspDiagnostic>();
	const passes = [
		...LOCATION_KEYS.map(locationKey => ({locationKey, wording: wordingFor(before.diagnostics)})),
		{locationKey: sameButForRenames(before.text, after.text), wording: wordingFor(before.diagnostics, 'gist')},
	];

	for (const {locationKey, wording} of passes) {
		const keyOf = (diagnostic: LspDiagnostic, lines: string[], numbers: number[]) => {
			const location = locationKey(locationOf(diagnostic, lines, numbers));
			return location === undefined ? undefined : wording(diagnostic) + location;
		};
		const unpaired = before.diagnostics.filter(diagnostic => !taken.has(diagnostic)).reverse();
		const waiting = groupBy(unpaired, diagnostic => keyOf(diagnostic, oldLines, regions.before));
		waiting.delete(undefined);
		for (const diagnostic of after.diagnostics) {
			if (pairs.has(diagnostic)) continue;
			const partner = waiting.get(keyOf(diagnostic, newLines, regions.after))?.pop();
			if (!partner) continue;
			pairs.set(diagnostic, partner);
			taken.add(partner);
		}
	}
	return pairs;
}
