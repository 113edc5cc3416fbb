/** What the undo menu shows of a plan, or of its refusal. */
import {count} from '../../base/words.js';
import {PLAN_WORDS, pathLabel} from '../../engine/api/edit-words.js';
import {skipLines} from '../../history/skip-words.js';
import type {Refusal, UndoPlan} from '../../history/types.js';
import {fileDiffLines} from '../text/diff-lines.js';
import {bold, colored, dim, type Line, plain} from '../text/line.js';
import {troubleLines, wrap, wrapText} from '../text/wrap.js';
import {countsLine} from './draw-row.js';

const MOST_PREVIEW_LINES = 3000;

export function refusalLines({trouble, reason, conflicts = []}: Refusal, width: number): Line[] {
	const nextSteps: Partial<Record<Refusal['reason'], string>> = {
		drift: 'Nothing was changed. Enter makes a new preview.',
		unrestorable: 'S leaves those files out and previews the rest.',
		branch: 'If that is what you want, B previews it.',
	};
	const why = troubleLines({...trouble, nextStep: nextSteps[reason] ?? trouble.nextStep}, width);
	const codeLines = (text: string) => wrapText(text.trimEnd(), width, {}, {anywhere: true});
	return [...why, ...conflicts.flatMap(({path, text}) => [[], [bold(path)], ...codeLines(text)])];
}

export function planLines({files, skipped}: UndoPlan, width: number): Line[] {
	function heading(file: UndoPlan['files'][number]): Line[] {
		const verb = colored('cyan', `${PLAN_WORDS[file.change]} `);
		return wrap([verb, bold(pathLabel(file)), plain('  '), ...countsLine([file])], width);
	}
	const lines = skipLines(skipped, 5).flatMap(line => wrapText(line, width, {color: 'yellow'}));
	const listed = files.length > 1 ? files.slice(0, MOST_PREVIEW_LINES).flatMap(heading) : [];
	if (listed.length > 0) lines.push([plain(`${count(files.length, 'file')} will change:`)], ...listed);
	for (const file of files) {
		if (lines.length > MOST_PREVIEW_LINES) return [...lines, [dim('… and more.')]];
		if (files.length > 1) lines.push([]);
		lines.push(...heading(file), ...fileDiffLines(file, width));
	}
	return lines;
}
