import {type SessionStatus, sessionCounts, type WorkingTree} from '../../model/repository.js';
import {count} from '../../system/words.js';
import {concernLine, problemLine} from '../diagnostics/rows.js';
import {homeRelative} from '../text/fit.js';
import {dim, type Line, paragraphs} from '../text/line.js';
import {wrapText} from '../text/wrap.js';

const MOST_LISTED = 50;

/** Where a tree is, who works in it, and what is new there. */
export function treeDetailLines(
	{root, model}: WorkingTree,
	sessions: readonly SessionStatus[],
	width: number,
): Line[] {
	const own = sessionCounts(sessions.filter(session => session.root === root));
	const facts = [
		homeRelative(root),
		model.edits.length > 0 && count(model.edits.length, 'edit'),
		own.length > 0 && `Sessions: ${own.join(', ')}`,
	];
	const uncheckedLines = model.unchecked.flatMap(({reason}) => wrapText(`? ${reason}`, width, {color: 'yellow'}));
	const fresh = model.problemFiles.flatMap(file => file.problems).filter(problem => problem.isNew);
	const problems = fresh.slice(0, MOST_LISTED).map(problem => [dim(problem.path), ...problemLine(problem)]);
	return paragraphs(
		wrapText(facts.filter(Boolean).join('\n'), width),
		uncheckedLines,
		problems,
		model.concerns.slice(0, MOST_LISTED).map(concernLine),
	);
}
