/** What stands under a line of code, or above the file if no hunk has that line: concerns, new problems and comments. */
import type {Concern} from '../../model/concerns.js';
import type {Model} from '../../model/model.js';
import type {Problem} from '../../model/problems.js';
import {count} from '../../system/words.js';
import {type Answers, commentLines} from '../comments/comment-lines.js';
import {colored, dim, type Line, plain, type Span} from '../text/line.js';
import {severitySpan} from '../text/severity.js';
import {wrap} from '../text/wrap.js';

export interface Remark {
	path: string;
	/** In the file as it is now. */
	line: number | undefined;
	/** `place` says where it is, if its position does not. */
	draw(width: number, place: string): Line[];
}

const MOST_APART = 4;

const hanging = (span: Span, width: number): Line[] => wrap([span], width, {first: [], rest: [plain('  ')]});

const ofConcern = ({path, line, message}: Concern): Remark => ({
	path,
	line: line ?? undefined,
	draw: (width, place) => hanging({...colored('yellow', `! ${place}${message}`), bold: true}, width),
});

const ofProblem = ({path, diagnostic}: Problem): Remark => ({
	path,
	line: (diagnostic.range?.start.line ?? 0) + 1,
	draw(width, place) {
		const [firstLine = ''] = diagnostic.message.split(/\r?\n/, 1);
		return hanging(severitySpan(diagnostic.severity, ` ${place}${firstLine.slice(0, 400)}`), width);
	},
});

export function remarksOf(model: Pick<Model, 'concerns' | 'problemFiles' | 'comments'>, answers: Answers) {
	const problems = model.problemFiles.flatMap(file => file.problems.filter(({isNew}) => isNew));
	const comments = model.comments.map((comment): Remark => {
		const {path, lines} = comment;
		return {path, line: lines?.[1], draw: (width, place) => commentLines(comment, answers, width, place)};
	});
	return {findings: [...model.concerns.map(ofConcern), ...problems.map(ofProblem)], comments};
}

/** The first few, each with its place. */
export function apartLines(remarks: readonly Remark[], width: number, placeOf: (remark: Remark) => string): Line[] {
	const lines = remarks.slice(0, MOST_APART).flatMap(remark => remark.draw(width, placeOf(remark)));
	const more = remarks.length - MOST_APART;
	return more > 0 ? [...lines, [dim(`… and ${count(more, 'more', 'more')}, in Diagnostics`)]] : lines;
}
