import {join} from 'node:path';
import {memo, type ReactElement} from 'react';
import {concernWords} from '../../model/words/concerns.js';
import {formatDiagnostic} from '../../model/words/diagnostics.js';
import {count} from '../../system/words.js';
import {ListPane, viewsHeading} from '../components/list-pane.js';
import {useCopy, useEditor} from '../hooks/use-copy-and-edit.js';
import {useListKeys} from '../hooks/use-keys.js';
import {useViewKeys} from '../hooks/use-view-keys.js';
import {useScreen} from '../state/screen-state.js';
import {useModel, useTree} from '../state/tree-state.js';
import {colored, type Line} from '../text/line.js';
import {useTurns} from '../turns/turns-state.js';
import {DIAGNOSTICS_VIEWS, SEVERITY_FILTERS, useDiagnostics} from './diagnostics-state.js';
import {drawDiagnosticsRow, entryText, uncheckedRows} from './rows.js';

const EMPTY_FEED = 'Nothing yet. New problems are drained here as they appear, beside what each agent is told.';

/** The keys that lead to another pane are in `cross-pane-keys.ts`. */
function useDiagnosticsKeys(): void {
	const diagnostics = useDiagnostics();
	const {cursor, severity, selectedProblem: problem, selectedConcern: concern, selectedRun: run} = diagnostics;
	const {say, focus, openOverlay} = useScreen();
	const {hasTurns} = useTurns();
	const {actions, root} = useTree();
	const copy = useCopy();
	const openEditor = useEditor();

	useViewKeys('diagnostics', DIAGNOSTICS_VIEWS, diagnostics);
	useListKeys('diagnostics', {
		back: () => (diagnostics.query === '' && hasTurns ? focus('turns') : diagnostics.setQuery('')),
		severity() {
			const next = SEVERITY_FILTERS[SEVERITY_FILTERS.indexOf(severity) + 1] ?? SEVERITY_FILTERS[0];
			diagnostics.setSeverity(next);
			say(`Showing ${next.words}.`);
		},
		async keep() {
			if (concern) await actions.keepConcerns([concern.id]);
			else if (run) await actions.dismissFailures(run.time);
			else return say('Select a concern or a failing test first.');
			say(concern ? 'Kept. In a review, u brings it back.' : 'The failures up to that run are set aside.');
		},
		baseline: () => openOverlay({kind: 'baseline'}),
		edit() {
			if (concern) return openEditor(join(root, concern.path), concern.line ?? undefined);
			return problem && openEditor(join(root, problem.path), (problem.diagnostic.range?.start.line ?? 0) + 1);
		},
		copy() {
			if (concern) return copy(concernWords(concern), 'the concern');
			if (problem) return copy(`${problem.path}: ${formatDiagnostic(problem.diagnostic)}`, 'the problem');
			return cursor.selected?.kind === 'entry' && copy(entryText(cursor.selected.entry), 'the text');
		},
	});
}

export const DiagnosticsPane = memo(function DiagnosticsPane(): ReactElement {
	const {view, severity, isFiltered, cursor} = useDiagnostics();
	const {older, olderErrors} = useModel(model => model.counts);
	const isChecking = useModel(model => model.isChecking);
	const unchecked = useModel(model => model.unchecked);
	const names = useModel(model => model.agentNames);
	useDiagnosticsKeys();

	function whenEmpty(): {whyEmpty: string; emptyHead?: Line[]} {
		if (isFiltered) return {whyEmpty: 'Nothing matches. Esc clears the filter, and "severity" in ? changes that.'};
		if (view === 'feed') return {whyEmpty: EMPTY_FEED};
		if (isChecking) return {whyEmpty: 'Checking…'};
		const uncheckedLines = uncheckedRows(unchecked).map(row => drawDiagnosticsRow(row, names));
		const extent = uncheckedLines.length > 0 ? ' in what was checked' : '';
		const headline = `✓ No ${view === 'new' ? 'new ' : ''}problems${extent}.`;
		const olderWords = count(older, 'older problem') + (olderErrors > 0 ? ` (${count(olderErrors, 'error')})` : '');
		const whyEmpty = older > 0 ? `${olderWords}: ] shows them.` : 'What an edit breaks will show here.';
		return {emptyHead: [[colored('green', headline)], ...uncheckedLines], whyEmpty};
	}

	function position(): string | undefined {
		const {rows, selected, isFollowing} = cursor;
		if (rows.length === 0) return undefined;
		if (view === 'feed') return isFollowing ? 'following' : undefined;
		const last = rows.findLast(row => row.kind === 'problem');
		const place = selected?.kind === 'problem' && last && `${selected.ordinal}/${last.ordinal}`;
		return [place, view === 'new' && older > 0 && `${older} older`].filter(Boolean).join(' · ');
	}

	return (
		<ListPane
			title="Diagnostics"
			heading={[
				...viewsHeading(DIAGNOSTICS_VIEWS, view),
				colored('yellow', severity.signs && ` only ${severity.signs}`),
			]}
			position={position()}
			cursor={cursor}
			drawRow={row => drawDiagnosticsRow(row, names)}
			{...whenEmpty()}
		/>
	);
});
