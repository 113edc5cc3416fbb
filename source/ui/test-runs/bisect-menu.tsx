/** The menu behind `b`: it asks before a command is run, shows how far the search is, and leads on from its result. */
import {type ReactElement, useMemo, useState} from 'react';
import type {Finding} from '../../model/bisect.js';
import {editById, editsAfter, isUndoTarget} from '../../model/edits.js';
import {lastPass, type TestRun} from '../../model/test-runs.js';
import {findingNotes, findingWords, progressWords} from '../../model/words/bisect.js';
import {momentWords} from '../../model/words/moments.js';
import {count} from '../../system/words.js';
import {Choices, type MenuAction} from '../components/choices.js';
import {usePaneRoom} from '../components/pane-box.js';
import {useScreen} from '../state/screen-state.js';
import {useModel} from '../state/tree-state.js';
import {paragraphs} from '../text/line.js';
import {errorLines, noteLines, wrapText} from '../text/wrap.js';
import {taking} from '../undo/choices.js';
import {editRowLine} from '../undo/draw-row.js';
import {useDiffLines} from '../undo/use-diff-lines.js';
import {useWaysToEdit} from '../undo/use-ways-to-edit.js';
import {useBisect} from './bisect-state.js';
import {commandLines} from './run-lines.js';

const MOST_LISTED = 20;
const NO_SANDBOX =
	'It runs in a copy of the project, with your rights. That is no sandbox: it can reach the network, database servers and files outside the project.';

function Question({run, onStart}: {run: TestRun; onStart(): void}): ReactElement {
	const {width} = usePaneRoom();
	const {edits, testRuns} = useModel(whole => whole);
	const pass = lastPass(testRuns, run);
	const since = pass ? `its last pass, ${momentWords(pass.editId)}` : 'the oldest moment that is kept';
	const preview = paragraphs(
		commandLines(run, width),
		wrapText(
			`This searches the ${count(editsAfter(edits, pass?.editId ?? 0).length, 'edit')} since ${since}.`,
			width,
		),
		noteLines(NO_SANDBOX, width),
	);
	const choices = [{label: 'Run this command, to find the edit that broke it', act: onStart}];
	return <Choices title="Bisect" choices={choices} preview={preview} />;
}

function Found({finding, again}: {finding: Finding; again: MenuAction}): ReactElement {
	const {width} = usePaneRoom();
	const {openOverlay, say} = useScreen();
	const log = useModel(model => model.edits);
	const edits = finding.edits.map(edit => editById(log, edit.id) ?? edit);
	const ways = useWaysToEdit(edits[0]);
	const [diff] = useDiffLines(
		useMemo(() => finding.edits.slice(0, 1), [finding]),
		width,
	);

	function offerUndo(): void {
		const choices = taking('What broke the tests', edits.filter(isUndoTarget));
		if (choices.length > 0) openOverlay({kind: 'undo', choices});
		else say('That is an undo, or is already undone. Z redoes it.');
	}

	const choices = [...ways, {label: 'Preview its undo', act: offerUndo}, again];
	const preview = paragraphs(
		[
			...wrapText(findingWords(finding), width, {bold: true}),
			...edits.slice(0, MOST_LISTED).map(edit => editRowLine(edit, true, width)),
		],
		wrapText(findingNotes(finding).join('\n'), width),
		edits.length === 1 ? (diff?.lines ?? []) : [],
		finding.output ? wrapText(finding.output, width, {dim: true}, {anywhere: true}) : [],
	);
	return <Choices title="Bisect: found" choices={choices} preview={preview} />;
}

export function BisectMenu({run}: {run: TestRun}): ReactElement {
	const {width} = usePaneRoom();
	const {closeOverlay} = useScreen();
	const {bisection, start, cancel} = useBisect();
	const [isAskedAgain, setAskedAgain] = useState(false);
	if (bisection?.run.toolUseId !== run.toolUseId || isAskedAgain) {
		const onStart = () => {
			setAskedAgain(false);
			void start(run);
		};
		return <Question run={run} onStart={onStart} />;
	}

	const {steps, outcome} = bisection;
	const again = {label: 'Search again', act: () => setAskedAgain(true)};
	if (outcome && 'edits' in outcome) return <Found finding={outcome} again={again} />;
	const progress = wrapText(steps.map(progressWords).join('\n') || 'Making the copy…', width);
	const close = {label: outcome ? 'Close' : 'Let it go on, and close this', act: closeOverlay};
	const stop = {
		label: 'Cancel the bisect',
		act() {
			closeOverlay();
			cancel();
		},
	};
	const title = outcome ? 'Bisect: not decided' : 'Bisect: running';
	const preview = paragraphs(commandLines(run, width), outcome ? errorLines(outcome, width) : progress);
	return <Choices key={title} title={title} choices={[close, outcome ? again : stop]} preview={preview} />;
}
