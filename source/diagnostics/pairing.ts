/** Finds which diagnostics of a file's new text are those of an older text, moved. In doubt, there is no pair. */
import {regionsOf} from './regions.js';
import type {LspDiagnostic} from './types.js';

export interface Reported {
	text: string;
	diagnostics: readonly LspDiagnostic[];
}

interface Place {
	region: number | undefined;
	line: string;
	start: number;
	end: number | undefined;
	isAtTop: boolean;
}

export const linesOf = (text: string): string[] => text.split(/\r\n|\r|\n/);

// Some messages point to another line by its number, which slides as well.
const wordingOf = ({severity, code, source, message}: LspDiagnostic): string =>
	JSON.stringify([severity, code, source, message.replace(/\bline \d+/gi, 'line')]);

/** Ways to tell that two places are one, surest first. */
const PLACE_KEYS: readonly ((place: Place) => string | undefined)[] = [
	({region, line, start}) => `${region} ${start - line.search(/\S|$/)} ${line.length < 500 ? line.trim() : ''}`,
	// The line was edited or reformatted round the problem: the marked text is still in the same stretch.
	({region, line, start, end}) =>
		`${region} ${line
			.slice(start, end)
			.slice(0, 200)
			.replace(/[\s'"]/g, '')}`,
	// What concerns a whole file stays at its top, whatever is inserted there.
	({isAtTop}) => (isAtTop ? 'top' : undefined),
];

function placeOf({range}: LspDiagnostic, lines: readonly string[], regions: readonly number[]): Place {
	const {line = 0, character = 0} = range?.start ?? {};
	return {
		region: regions[Math.min(line, regions.length - 1)],
		line: lines[line] ?? '',
		start: character,
		end: range?.end?.line === line ? range.end.character : undefined,
		isAtTop: line === 0 && character === 0,
	};
}

/** Maps each diagnostic of `after` that continues one of `before` to that one. None is used twice. */
export function pairDiagnostics(before: Reported, after: Reported): Map<LspDiagnostic, LspDiagnostic> {
	const pairs = new Map<LspDiagnostic, LspDiagnostic>();
	if (before.diagnostics.length === 0 || after.diagnostics.length === 0) return pairs;
	const [oldLines, newLines] = [linesOf(before.text), linesOf(after.text)];
	const regions = regionsOf(oldLines, newLines);
	const taken = new Set<LspDiagnostic>();

	for (const placeKey of PLACE_KEYS) {
		const keyOf = (diagnostic: LspDiagnostic, lines: string[], numbers: number[]) => {
			const place = placeKey(placeOf(diagnostic, lines, numbers));
			return place === undefined ? undefined : wordingOf(diagnostic) + place;
		};
		const waiting = new Map<string | undefined, LspDiagnostic[]>();
		for (const diagnostic of before.diagnostics.toReversed()) {
			const key = taken.has(diagnostic) ? undefined : keyOf(diagnostic, oldLines, regions.before);
			if (key !== undefined) waiting.get(key)?.push(diagnostic) ?? waiting.set(key, [diagnostic]);
		}
		for (const diagnostic of after.diagnostics) {
			const partner = pairs.has(diagnostic)
				? undefined
				: waiting.get(keyOf(diagnostic, newLines, regions.after))?.pop();
			if (!partner) continue;
			pairs.set(diagnostic, partner);
			taken.add(partner);
		}
	}
	return pairs;
}
