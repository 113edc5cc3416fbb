/**
 * The menu behind `z` and `Z`.
 * Invariant: Enter applies the very plan that is on screen, and nothing if a file has changed since it was made.
 */
import {type ReactElement, useEffect, useMemo, useState} from 'react';
import {count, someOf} from '../../base/words.js';
import type {PlanOutcome, Refusal, UndoOptions, UndoPlan, UndoRequest} from '../../history/types.js';
import {Menu} from '../components/menu.js';
import {usePaneRoom} from '../components/pane-box.js';
import {useKeys} from '../hooks/use-keys.js';
import {useTerminal} from '../hooks/use-terminal.js';
import {troubleOf} from '../hooks/use-terminal-input.js';
import {useScreen} from '../state/screen-state.js';
import {useTree} from '../state/tree-state.js';
import {dim, type Line, paragraphs} from '../text/line.js';
import {wrapText} from '../text/wrap.js';
import type {Choice} from './choices.js';
import {planLines, refusalLines} from './preview-lines.js';

/** All that a preview depends on. A new object asks for a new preview. */
interface Wanted {
	choice: Choice;
	isExactOnly: boolean;
	options: UndoOptions;
}

type Preview = PlanOutcome | {kind: 'planning'} | {kind: 'writing'};

const PLANNING: Preview = {kind: 'planning'};

function asRefusal(error: unknown): Refusal {
	return {kind: 'refused', reason: 'cannot-write', trouble: troubleOf(error, 'making an undo'), paths: []};
}

function requestOf({choice: {request, likely = []}, isExactOnly}: Wanted): UndoRequest {
	if (request.kind !== 'edits' || !isExactOnly) return request;
	const kept = new Set(likely.map(edit => edit.id));
	return {...request, ids: request.ids.filter(id => !kept.has(id))};
}

function likelyLines({choice: {likely = []}, isExactOnly}: Wanted, width: number): Line[] {
	if (likely.length === 0) return [];
	const names = likely.map(edit => `#${edit.id} ${edit.path}`);
	const fate = isExactOnly ? 'They are kept; x undoes them too.' : 'They are undone too; x keeps them.';
	return wrapText(`Only likely the agent's, by timing: ${someOf(names, 30)}. ${fate}`, width, {color: 'yellow'});
}

function previewLines(preview: Preview, wanted: Wanted, width: number): Line[] {
	if (preview.kind === 'planning') return [[dim('Making the preview…')]];
	if (preview.kind === 'writing') return [[dim('Writing…')]];
	const lines = preview.kind === 'refused' ? refusalLines(preview, width) : planLines(preview.plan, width);
	return paragraphs(likelyLines(wanted, width), lines);
}

function doneMessage(kind: 'undo' | 'redo', planned: UndoPlan, {files, skipped}: UndoPlan): string {
	const [only] = files;
	const leftSince = skipped.slice(planned.skipped.length).map(({path}) => path);
	const written = only && files.length === 1 ? only.path : count(files.length, 'file');
	const what = leftSince.length > 0 ? `${written}, but not the busy ${someOf(leftSince, 2)}` : written;
	const verb = files.every(file => file.change === 'delete') ? 'Deleted' : 'Restored';
	return kind === 'undo' ? `${verb} ${what}. Z redoes it.` : `Redone: ${what}.`;
}

/** The preview for what is wanted, never one for anything else. Further keys wait until it is there. */
function usePreview(wanted: Wanted): [Preview, (preview: Preview) => void] {
	const {actions} = useTree();
	const {inputs} = useTerminal();
	const [made, setMade] = useState<{wanted: Wanted; preview: Preview}>();
	useEffect(() => {
		const planning = actions.plan(requestOf(wanted), wanted.options).catch(asRefusal);
		inputs.waitFor(planning.then(preview => setMade({wanted, preview})));
	}, [wanted, actions, inputs]);
	return [made?.wanted === wanted ? made.preview : PLANNING, preview => setMade({wanted, preview})];
}

export function UndoMenu({kind, choices}: {kind: 'undo' | 'redo'; choices: readonly Choice[]}): ReactElement {
	const {width} = usePaneRoom();
	const {say, closeOverlay} = useScreen();
	const {actions} = useTree();
	const [wanted, setWanted] = useState<Wanted>({choice: choices[0] as Choice, isExactOnly: false, options: {}});
	const [preview, setPreview] = usePreview(wanted);
	const {choice, isExactOnly, options} = wanted;

	const toggle = (option: keyof UndoOptions) =>
		setWanted({...wanted, options: {...options, [option]: !options[option]}});
	useKeys({
		'exact-only': () => setWanted({...wanted, isExactOnly: !isExactOnly}),
		'skip-unrestorable': () => toggle('skipUnrestorable'),
		'across-branches': () => toggle('acrossBranches'),
	});

	// A yes to one scope's branches says nothing of another's.
	const highlight = (next: Choice) =>
		setWanted({...wanted, choice: next, options: {...options, acrossBranches: false}});

	async function apply({plan}: {plan: UndoPlan}): Promise<void> {
		setPreview({kind: 'writing'});
		const outcome = await actions.apply(plan, options).catch(asRefusal);
		if (outcome.kind === 'refused') return setPreview(outcome);
		closeOverlay();
		say(doneMessage(kind, plan, outcome.plan));
	}

	return (
		<Menu
			title={kind === 'undo' ? 'Undo' : 'Redo'}
			choices={choices}
			highlighted={choice}
			onHighlight={highlight}
			onEnter={() => (preview.kind === 'planned' ? apply(preview) : setWanted({...wanted}))}
			previewId={preview.kind}
			preview={useMemo(() => previewLines(preview, wanted, width), [preview, wanted, width])}
		/>
	);
}
