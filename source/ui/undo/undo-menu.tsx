/**
 * The menu behind `z` and `Z`.
 * Invariant: Enter applies the very plan that is on screen, and nothing if a file has changed since it was made.
 */
import {join} from 'node:path';
import {type ReactElement, useEffect, useMemo, useState} from 'react';
import type {PlanOutcome, Refusal, UndoOptions, UndoPlan} from '../../model/undo.js';
import {messageFor} from '../../system/bug-log.js';
import {count, someOf} from '../../system/words.js';
import {Menu} from '../components/menu.js';
import {usePaneRoom} from '../components/pane-box.js';
import {useEditor} from '../hooks/use-copy-and-edit.js';
import {useKeys} from '../hooks/use-keys.js';
import {useTerminal} from '../hooks/use-terminal.js';
import {useScreen} from '../state/screen-state.js';
import {useModel, useTree} from '../state/tree-state.js';
import {colored, dim, type Line} from '../text/line.js';
import type {Choice} from './choices.js';
import {distinctChoices} from './distinct-choices.js';
import {previewOf} from './preview-lines.js';
import {
	itemsOf,
	type PreviewItem,
	requestOf,
	type Wanted,
	withChoice,
	withExactOnlyToggled,
	withToggled,
} from './wanted.js';

type Preview = PlanOutcome | {kind: 'planning'} | {kind: 'writing'};

const PLANNING: Preview = {kind: 'planning'};

const WAYS_ON: Partial<Record<Refusal['reason'], UndoOptions>> = {
	unrestorable: {skipUnrestorable: true},
	branch: {acrossBranches: true},
	conflict: {onConflict: 'clean'},
};

function asRefusal(error: unknown): Refusal {
	return {kind: 'refused', reason: 'cannot-write', error: messageFor(error, 'making an undo'), paths: []};
}

function doneMessage(kind: 'undo' | 'redo', planned: UndoPlan, {files, skipped}: UndoPlan): string {
	const [only] = files;
	const leftSince = skipped.slice(planned.skipped.length).map(({path}) => path);
	const written = only && files.length === 1 ? only.path : count(files.length, 'file');
	const what = leftSince.length > 0 ? `${written}, but not the busy ${someOf(leftSince, 2)}` : written;
	const marked = skipped.filter(({reason}) => reason === 'markers').map(({path}) => path);
	if (marked.length > 0) return `Conflict markers are in ${someOf(marked, 3)}. Z takes it all back.`;
	const verb = files.every(file => file.change === 'delete') ? 'Deleted' : 'Restored';
	if (planned.request.kind === 'parts') return `Dropped, in ${what}. Z brings it back.`;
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

/** The first file that got conflict markers, and the line of its first. */
function firstMarker({files, skipped}: UndoPlan): {path: string; line?: number} | undefined {
	const file = files.find(({path}) => skipped.some(each => each.path === path && each.reason === 'markers'));
	const isMarker = (line: string) => line.startsWith('+<<<<<<<');
	const hunk = file?.hunks.find(({lines}) => lines.some(isMarker));
	const line = hunk && hunk.newStart + hunk.lines.filter(each => /^[ +]/.test(each)).findIndex(isMarker);
	return file && {path: file.path, line};
}

function usePreviewLines(
	preview: Preview,
	wanted: Wanted,
): {items: PreviewItem[]; lines: Line[]; itemLines: number[]} {
	const {width} = usePaneRoom();
	return useMemo(() => {
		if (preview.kind === 'planning' || preview.kind === 'writing')
			return {
				items: [],
				lines: [[dim(preview.kind === 'planning' ? 'Making the preview…' : 'Writing…')]],
				itemLines: [],
			};
		const items = itemsOf(wanted, preview);
		return {items, ...previewOf(preview, items, width)};
	}, [preview, wanted, width]);
}

export function UndoMenu({kind, offered}: {kind: 'undo' | 'redo'; offered: readonly Choice[]}): ReactElement {
	const log = useModel(model => model.edits);
	const greenEditId = useModel(model => model.greenEditId);
	const [choices] = useState(() => distinctChoices(offered, log, greenEditId));
	const {say, closeOverlay} = useScreen();
	const {actions, root} = useTree();
	const openEditor = useEditor();
	const [wanted, setWanted] = useState<Wanted>({
		choice: choices[0] as Choice,
		keptIds: [],
		isExactOnly: false,
		options: {},
	});
	const [markedAt, setMarkedAt] = useState(0);
	const [preview, setPreview] = usePreview(wanted);
	const {choice, options} = wanted;
	const {items, lines, itemLines} = usePreviewLines(preview, wanted);
	const marked = Math.min(markedAt, items.length - 1);
	const markedLine = itemLines[marked];

	const allow = (more: UndoOptions = {}) => setWanted({...wanted, options: {...options, ...more}});
	useKeys({
		'likely-edits': () => setWanted(withExactOnlyToggled(wanted)),
		'go-on': () => preview.kind === 'refused' && allow(WAYS_ON[preview.reason]),
		markers: () => allow({onConflict: options.onConflict === 'markers' ? undefined : 'markers'}),
		next: () => setMarkedAt(Math.max(0, Math.min(marked + 1, items.length - 1))),
		previous: () => setMarkedAt(Math.max(0, marked - 1)),
		keep: () => items[marked] && setWanted(withToggled(wanted, items[marked])),
	});

	function highlight(next: Choice): void {
		setWanted(withChoice(wanted, next));
		setMarkedAt(0);
	}

	async function apply({plan}: {plan: UndoPlan}): Promise<void> {
		setPreview({kind: 'writing'});
		const outcome = await actions.apply(plan, options).catch(asRefusal);
		if (outcome.kind === 'refused') return setPreview(outcome);
		closeOverlay();
		say(doneMessage(kind, plan, outcome.plan));
		const marker = firstMarker(outcome.plan);
		if (marker) await openEditor(join(root, marker.path), marker.line);
	}

	const withMark = (at: number) => lines.with(at, [colored('cyan', '›'), ...(lines[at]?.slice(1) ?? [])]);
	return (
		<Menu
			title={kind === 'undo' ? 'Undo' : 'Redo'}
			choices={choices}
			highlighted={choice}
			onHighlight={highlight}
			onEnter={() => (preview.kind === 'planned' ? apply(preview) : setWanted({...wanted}))}
			previewId={preview.kind}
			markedLine={markedLine}
			preview={markedLine === undefined ? lines : withMark(markedLine)}
		/>
	);
}
