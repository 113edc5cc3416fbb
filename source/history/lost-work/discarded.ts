/** Decides whether one file's change has discarded work. Changing lines is no loss, and neither is moving them. */
import type {LostWork} from '../../model/concerns.js';
import {isPutBack, isSameText, sampleOf, workLines} from './work-lines.js';

/** Fewer lines than this may all differ after an ordinary change. */
const FEWEST_OVERWRITTEN = 3;

export interface ReplacedFile {
	before: Buffer;
	/** Undefined if the file was deleted. */
	after: Buffer | undefined;
	/** The lines of `before` that the turn has not written itself. Undefined if it has not changed the file before. */
	othersLines: ReadonlySet<string> | undefined;
	/** The lines that earlier turns have written. */
	agentsLines(): ReadonlySet<string>;
	isLastByAgent: boolean;
	/** Whether a line is now in another file that the turn has changed. */
	isElsewhere(line: string): boolean;
}

export type Loss = Pick<LostWork, 'owner' | 'how' | 'lines'>;

function isPersons({agentsLines, isLastByAgent}: ReplacedFile, work: ReadonlySet<string>): boolean {
	if (work.size === 0) return !isLastByAgent;
	const ofAgents = agentsLines();
	return [...work].some(line => !ofAgents.has(line));
}

function howLost(file: ReplacedFile, held: readonly Buffer[], work: ReadonlySet<string>): Loss['how'] | undefined {
	const {before, after} = file;
	if (!after) return 'deleted';
	if (held.some(version => isSameText(version, after))) return 'reverted';
	const left = workLines(after);
	if (work.size === 0 || [...work].some(line => left.has(line))) return undefined;
	const [committed] = held;
	if (left.size === 0) return 'overwritten';
	if (committed) return isPutBack(committed, before, after, work) ? 'overwritten' : undefined;
	// An agent that writes its own new file afresh is only at work.
	return work.size >= FEWEST_OVERWRITTEN && isPersons(file, work) ? 'overwritten' : undefined;
}

/** `held` are the versions that can be had back, the last committed one first. */
export function lossIn(file: ReplacedFile, held: readonly Buffer[]): Loss | undefined {
	const {before, othersLines, isElsewhere} = file;
	if (held.some(version => isSameText(version, before))) return undefined;
	const heldLines = held.map(workLines);
	const isUncommitted = (line: string) => !heldLines.some(lines => lines.has(line));
	const work = new Set([...(othersLines ?? workLines(before))].filter(isUncommitted));
	// Without new lines the work is a removal or a binary file, and that is only known to be others' if all of it is.
	if (work.size === 0 && (othersLines || before.length === 0)) return undefined;

	const how = howLost(file, held, work);
	const hasMoved = () => [...work].filter(isElsewhere).length > work.size / 2;
	if (!how || hasMoved()) return undefined;
	return {owner: isPersons(file, work) ? 'person' : 'earlier-turn', how, lines: sampleOf(work)};
}
