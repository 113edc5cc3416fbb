/**
 * Shortens three versions of a very long file for a merge, by putting one stand-in line for each long stretch that is
 * the same in all. Invariant: a stretch is left out only between lines that each version has exactly once, and far from
 * every change, so that no change can belong inside it.
 */

/** Lines between one cut and the next. It is more than a merge looks at round a change. */
const STRIDE = 1000;
/** Many lines of a real file repeat, and cannot be cut at. */
const TRIED_IN_A_ROW = 20;
/** A shorter file is not worth the search. */
const LEAST_LENGTH = 256 * 1024;

export interface Abridged {
	texts: string[];
	/** The lines of `texts` that also occur in what was left out. */
	repeated: Set<string>;
	/** Puts the stretches back into a text that is made of the lines of `texts`. */
	restore(text: string): string;
	/** How many lines a line of `texts` stands for. */
	lengthOf(line: string): number;
}

function forEachLine(text: string, newline: string, visit: (line: string, start: number) => void): void {
	for (let start = 0; start < text.length; ) {
		const end = text.indexOf(newline, start) + 1 || text.length;
		visit(text.slice(start, end), start);
		start = end;
	}
}

/** For some lines that every version has once, and in the same order: where each version has it. */
function cutsOf(texts: readonly string[], newline: string): number[][] {
	const candidates = new Map<string, {number: number; starts: number[][]}>();
	let number = 0;
	forEachLine(texts[0] ?? '', newline, line => {
		if (number % STRIDE < TRIED_IN_A_ROW) candidates.set(line, {number, starts: texts.map(() => [])});
		number++;
	});
	for (const [version, text] of texts.entries()) {
		forEachLine(text, newline, (line, start) => {
			const starts = candidates.get(line)?.starts[version];
			if (starts && starts.length < 2) starts.push(start);
		});
	}
	const cuts: number[][] = [];
	let lastNumber = 0;
	for (const {number, starts} of candidates.values()) {
		const cut = starts.flat();
		const isUnique = starts.every(({length}) => length === 1);
		const isInOrder = cut.every((start, version) => start > (cuts.at(-1)?.[version] ?? 0));
		if (!isUnique || !isInOrder || number < lastNumber + STRIDE - TRIED_IN_A_ROW) continue;
		cuts.push(cut);
		lastNumber = number;
	}
	return cuts;
}

export function abridged(texts: readonly string[], newline: string): Abridged {
	const found = texts.every(({length}) => length >= LEAST_LENGTH) ? cutsOf(texts, newline) : [];
	const cuts = [texts.map(() => 0), ...found, texts.map(({length}) => length)];
	const stretches = cuts
		.slice(1)
		.map((end, n) => texts.map((text, version) => text.slice(cuts[n]?.[version], end[version])));
	const isSame = stretches.map(([first, ...others]) => others.every(other => other === first));
	/** By the stretch's first line, which stands in for it. */
	const leftOut = new Map<string, string>();
	const pieces = stretches.map((versions, n) => {
		const [whole = ''] = versions;
		if (n < 2 || !isSame[n - 1] || !isSame[n] || !isSame[n + 1]) return versions;
		const firstLine = whole.slice(0, whole.indexOf(newline) + 1);
		leftOut.set(firstLine, whole);
		return versions.map(() => firstLine);
	});
	const short = texts.map((_, version) => pieces.map(versions => versions[version]).join(''));

	const kept = new Set<string>();
	const repeated = new Set<string>();
	for (const text of leftOut.size > 0 ? short : []) forEachLine(text, newline, line => kept.add(line));
	const lengths = new Map<string, number>();
	for (const [firstLine, whole] of leftOut) {
		let length = 0;
		forEachLine(whole, newline, line => {
			if (length++ > 0 && kept.has(line)) repeated.add(line);
		});
		lengths.set(firstLine, length);
	}
	function restore(text: string): string {
		if (leftOut.size === 0) return text;
		const parts: string[] = [];
		forEachLine(text, newline, line => parts.push(leftOut.get(line) ?? line));
		return parts.join('');
	}
	return {texts: short, repeated, restore, lengthOf: line => lengths.get(line) ?? 1};
}
