/** What the undo menu shows of a plan, or of its refusal. */

import type {FileDiff} from '../../model/diffs.js';
import type {PlanOutcome, Refusal, UndoPlan} from '../../model/undo.js';
import {PLAN_WORDS, pathLabel} from '../../model/words/edits.js';
import {skipLines} from '../../model/words/skipped-files.js';
import {count} from '../../system/words.js';
import {fileDiffLines} from '../text/diff-lines.js';
import {bold, colored, dim, type Line, paragraphs, plain, restyle} from '../text/line.js';
import {errorLines, wrap, wrapText} from '../text/wrap.js';
import {countsLine} from './draw-row.js';
import type {PreviewItem} from './wanted.js';

const MOST_PREVIEW_LINES = 3000;

const NEXT_STEPS: Partial<Record<Refusal['reason'], string>> = {
	drift: 'Nothing was changed. Enter makes a new preview.',
	unrestorable: '! leaves those files out and previews the rest.',
	branch: 'If that is what you want, ! previews it.',
	conflict: '! previews doing only what is clean. m previews conflict markers, for your editor.',
};

const heading = (file: FileDiff): Line => [
	colored('cyan', `${PLAN_WORDS[file.change]} `),
	bold(pathLabel(file)),
	plain('  '),
	...countsLine([file]),
];

function conflictLines({conflicts = []}: Refusal, width: number): Line[] {
	const codeLines = (text: string) => wrapText(text.trimEnd(), width, {}, {anywhere: true});
	return paragraphs(...conflicts.map(({path, text}) => [[bold(path)], ...codeLines(text)]));
}

function diffLinesOf({files}: UndoPlan, width: number): Line[] {
	const lines: Line[] = [];
	for (const file of files) {
		if (lines.length > MOST_PREVIEW_LINES) return [...lines, [dim('… and more.')]];
		if (lines.length > 0) lines.push([]);
		lines.push(...wrap(heading(file), width), ...fileDiffLines(file, width));
	}
	return lines;
}

function noteLinesOf(outcome: PlanOutcome, width: number): Line[] {
	if (outcome.kind === 'refused')
		return errorLines({...outcome.error, nextStep: NEXT_STEPS[outcome.reason] ?? outcome.error.nextStep}, width);
	const skipped = outcome.plan.skipped.filter(({reason}) => reason !== 'left-out');
	return skipLines(skipped, 5).flatMap(line => wrapText(line, width, {color: 'yellow'}));
}

function itemLine(item: PreviewItem, files: ReadonlyMap<string, FileDiff>): Line {
	const file = item.kind === 'file' ? files.get(item.path) : undefined;
	const name = item.kind === 'edit' ? `#${item.edit.id} ${item.edit.path}` : item.path;
	const line = [plain(item.isLeftOut ? '[ ] ' : '[x] '), ...(file ? heading(file) : [plain(name)])];
	return item.isLeftOut ? restyle(line, {dim: true}) : line;
}

function groupHeading(kind: PreviewItem['kind'], outcome: PlanOutcome, width: number): Line[] {
	if (kind === 'edit')
		return wrapText("Only likely the agent's, by timing (i undoes none of them):", width, {color: 'yellow'});
	const what =
		outcome.kind === 'planned' ? `${count(outcome.plan.files.length, 'file')} will change:` : 'In the way:';
	return wrap([plain(what), dim('  n marks one, space leaves it out')], width);
}

/** `itemLines` says where each item is among the lines. */
export function previewOf(outcome: PlanOutcome, items: readonly PreviewItem[], width: number) {
	const files = new Map(outcome.kind === 'planned' ? outcome.plan.files.map(file => [file.path, file]) : []);
	const head = noteLinesOf(outcome, width);
	const itemLines = items.map((item, at) => {
		if (item.kind !== items[at - 1]?.kind) head.push(...groupHeading(item.kind, outcome, width));
		return head.push([plain(' '), ...itemLine(item, files)]) - 1;
	});
	const body = outcome.kind === 'planned' ? diffLinesOf(outcome.plan, width) : conflictLines(outcome, width);
	return {lines: paragraphs(head, body), itemLines};
}
