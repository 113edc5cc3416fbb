/** A problem in full, with its source and the edit that caused it. */
import {type ReactElement, useMemo} from 'react';
import {hidesProblems} from '../../model/concerns.js';
import type {LspDiagnostic} from '../../model/diagnostics.js';
import {editBehind} from '../../model/edits.js';
import type {Problem, ProblemOrigin} from '../../model/problems.js';
import {authorWords, pathLabel} from '../../model/words/edits.js';
import {age, count} from '../../system/words.js';
import {DetailPane} from '../components/detail-pane.js';
import {usePaneRoom} from '../components/pane-box.js';
import {useClock} from '../hooks/use-clock.js';
import {useModel} from '../state/tree-state.js';
import {bold, colored, dim, type Line, paragraphs, plain} from '../text/line.js';
import {severitySpan} from '../text/severity.js';
import {wrap, wrapText} from '../text/wrap.js';
import {useDiffLines} from '../undo/use-diff-lines.js';
import {excerpt} from './excerpt.js';

const LONGEST_MESSAGE = 20_000;
const MAYBE_GONE = '? No server reports this now, but not everything is checked.';
const MAYBE_HIDDEN = '! No server reports this now, but an edit has hidden some problems.';
const UNRECORDED_CAUSE = 'New, after a change that is not in the history, such as an ignored file or an install.';

function messageLines({severity, message, code, source}: LspDiagnostic, width: number): Line[] {
	const rest = [plain('  ')];
	const first = [severitySpan(severity, ' ')];
	const lines = wrapText(message.slice(0, LONGEST_MESSAGE), width, {}, {first, rest});
	const tag = [code, source].filter(part => part !== undefined).join(' · ');
	const last = wrap([...(lines.at(-1) ?? []), dim(tag && `  ${tag}`)], width, {first: [], rest});
	return [...lines.slice(0, -1), ...last];
}

export function useCauseLines({editId, isNew, suspects}: ProblemOrigin & {isNew: boolean}, width: number): Line[] {
	const edit = useModel(model => editBehind(model.edits, editId));
	const names = useModel(model => model.agentNames);
	const edits = useMemo(() => (edit ? [edit] : []), [edit]);
	const [diff] = useDiffLines(edits, width);
	useClock(edit !== undefined);
	if (!edit) return wrapText(isNew ? UNRECORDED_CAUSE : 'Older: it is part of the baseline.', width, {dim: true});

	const others = suspects.length > 1 ? ` (or ${count(suspects.length - 1, 'other edit')} checked with it)` : '';
	const what = ` to ${pathLabel(edit)}, ${age(edit.time)} ago${others}`;
	const since = [plain('Since edit '), bold(`#${edit.id}`), plain(what)];
	const who = wrapText(authorWords(edit.author, names), width, {dim: true});
	return paragraphs([...wrap(since, width), ...who], diff?.lines ?? []);
}

/** `shown` may be from an earlier drain; the source and position are those of the problem as it stands. */
export function ProblemDetail({shown}: {shown: Problem}): ReactElement {
	const {width} = usePaneRoom();
	const file = useModel(model => model.problemFiles.find(({path}) => path === shown.path));
	const standing = file?.problems.find(({id}) => id === shown.id);
	const problem = standing ?? shown;
	const {diagnostic} = problem;
	const text = standing && file?.text;
	const source = useMemo(() => excerpt(text ?? '', diagnostic, width), [text, diagnostic, width]);
	// A failed server's problems are only hidden, and so are those of a file that is no longer checked.
	const isAllChecked = useModel(model => model.unchecked.length === 0);
	const mayBeHidden = useModel(model => model.concerns.some(hidesProblems));
	const doubt = isAllChecked ? mayBeHidden && MAYBE_HIDDEN : MAYBE_GONE;
	const gone = doubt ? colored('yellow', doubt) : colored('green', '✓ This problem is gone.');
	const title = `${problem.path}:${(diagnostic.range?.start.line ?? 0) + 1}`;
	const cause = useCauseLines(problem, width);
	const lines = paragraphs(messageLines(diagnostic, width), standing ? source : wrap([gone], width), cause);
	return <DetailPane id={`problem ${problem.id}`} title={title} lines={lines} />;
}
