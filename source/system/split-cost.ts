/** Git's indent heuristic: how badly a block of lines is cut out of its text. The weights are those that git has tuned. */

const DEEPEST = 200;
const MOST_BLANKS = 20;
const TAB_STOP = 8;
const BLANK = -1;

const WEIGHTS = {
	startOfFile: 1,
	endOfFile: 21,
	blank: -30,
	blankBelow: 6,
	indent: -4,
	indentAtBlank: 10,
	/** Less deep than the lines on both sides, as an `else` is. */
	outdent: 24,
	dedent: 23,
	shallowerAtBlank: 17,
	deeperSplit: 60,
};

export interface SplitCost {
	indent: number;
	penalty: number;
}

/** In columns. Negative for a blank line. */
export function indentOf(line: string): number {
	let columns = 0;
	for (let at = 0; at < line.length; at++) {
		const character = line[at];
		if (character === ' ') columns++;
		else if (character === '\t') columns += TAB_STOP - (columns % TAB_STOP);
		else if (character !== '\r' && character !== '\n') return columns;
		if (columns >= DEEPEST) return DEEPEST;
	}
	return BLANK;
}

/** The first line that is not blank, going up or down from `start`, and how many blank ones lie before it. */
function nearestText(lines: readonly string[], start: number, direction: 1 | -1): {blanks: number; indent: number} {
	for (let blanks = 0; blanks < MOST_BLANKS; blanks++) {
		const line = lines[start + direction * blanks];
		if (line === undefined) return {blanks, indent: BLANK};
		const indent = indentOf(line);
		if (indent !== BLANK) return {blanks, indent};
	}
	return {blanks: MOST_BLANKS, indent: 0};
}

function stepPenalty(above: number, own: number, below: number, isAtBlank: boolean): number {
	if (own === BLANK || above === BLANK || own === above) return 0;
	if (own > above) return isAtBlank ? WEIGHTS.indentAtBlank : WEIGHTS.indent;
	if (isAtBlank) return WEIGHTS.shallowerAtBlank;
	return below > own ? WEIGHTS.outdent : WEIGHTS.dedent;
}

/** Of a split just above this line. */
function costAt(lines: readonly string[], at: number): SplitCost {
	const above = nearestText(lines, at - 1, -1);
	const below = nearestText(lines, at + 1, 1);
	const own = indentOf(lines[at] ?? '');
	const indent = own === BLANK ? below.indent : own;
	const blanksBelow = own === BLANK ? below.blanks + 1 : 0;
	const blanks = above.blanks + blanksBelow;
	let penalty = WEIGHTS.blank * blanks + WEIGHTS.blankBelow * blanksBelow;
	if (at === 0) penalty += WEIGHTS.startOfFile;
	if (at >= lines.length) penalty += WEIGHTS.endOfFile;
	return {indent, penalty: penalty + stepPenalty(above.indent, indent, below.indent, blanks > 0)};
}

export function costOfBlock(lines: readonly string[], start: number, end: number): SplitCost {
	const top = costAt(lines, start);
	const bottom = costAt(lines, end);
	return {indent: top.indent + bottom.indent, penalty: top.penalty + bottom.penalty};
}

export const isNoWorse = (cost: SplitCost, other: SplitCost): boolean =>
	WEIGHTS.deeperSplit * Math.sign(cost.indent - other.indent) + cost.penalty - other.penalty <= 0;
