import {join} from 'node:path';
import {age, count} from '../../base/words.js';
import {authorWords, branchWords, KIND_WORDS, pathLabel} from '../../engine/edit-words.js';
import type {Edit} from '../../history/types.js';
import {unifiedDiff} from '../../history/unified-diff.js';
import type {Cursor} from '../cursor.js';
import type {FrameHost} from '../frame/workspace.js';
import type {Action} from '../keys.js';
import {ListPane} from '../list-pane.js';
import type {Detail} from '../pane.js';
import type {PaneContext} from '../project/context.js';
import {bold, dim, joinLines, type Line, plain} from '../text/line.js';
import {wrap, wrapText} from '../text/wrap.js';
import {troubleLines} from '../trouble-lines.js';
import {countsLine, drawRow, editRowLine, effectLine} from './draw-row.js';
import {burstKey, fileRows, type Row, timelineRows, troubleRows} from './rows.js';

const MOST_LISTED = 200;

export type UndoSelection = {kind: 'file' | 'burst' | 'edit'; edit: Edit; edits: readonly Edit[]};

export class UndoPane extends ListPane<'files' | 'timeline', Row> {
	readonly title = 'Undo';
	/** Replaced, not changed, so that the rows are made again. */
	#folds: ReadonlyMap<string, boolean> = new Map();

	constructor(
		host: FrameHost,
		private readonly context: PaneContext,
	) {
		super(host, {files: 'unwatched', timeline: 'unwatched'});
	}

	scope = () => 'undo' as const;

	/** For a file, `edit` is the one that an undo would take back. */
	get selection(): UndoSelection | undefined {
		const row = this.cursor.selected;
		if (!row || row.kind === 'trouble') return undefined;
		if (row.kind === 'file')
			return {kind: 'file', edit: row.file.stack[0] ?? row.file.latest, edits: row.file.stack};
		const edits = row.kind === 'edit' ? [row.edit] : row.edits;
		return {kind: row.kind, edit: edits[0] as Edit, edits};
	}

	reveal(edit: Edit): boolean {
		const isIt = (row: Row) => row.kind === 'edit' && row.edit.id === edit.id;
		this.#fold(`file ${edit.path}`, true);
		if (this.view.name === 'files' && this.jumpTo('files', isIt)) return true;
		this.#fold(burstKey(edit), true);
		return this.jumpTo('timeline', isIt);
	}

	detail(width: number): Detail {
		const {selection} = this;
		const row = this.cursor.selected;
		if (row?.kind === 'trouble') return {id: row.key, title: 'History', lines: troubleLines(row.trouble, width)};
		if (!selection)
			return {id: '', title: 'Diff', lines: wrapText("The selected edit's diff shows here.", width, {dim: true})};
		const {edit, edits} = selection;
		if (selection.kind === 'burst') {
			const lines = edits.slice(0, MOST_LISTED).map(each => editRowLine(each, true, width));
			if (edits.length > MOST_LISTED)
				lines.push([dim(`… and ${edits.length - MOST_LISTED} more. Enter unfolds them all.`)]);
			return {id: burstKey(edit), title: `${count(edits.length, 'edit')} made together`, lines};
		}
		const what = [
			bold(`#${edit.id}`),
			plain(` ${KIND_WORDS[edit.kind]} ${age(edit.time)} ago${edit.undone ? ', since undone' : ''}`),
		];
		const who = edit.offline ? 'while sidelight was not running' : authorWords(edit.author, this.context.nameOf);
		return {
			id: `#${edit.id}`,
			title: pathLabel(edit),
			lines: [
				...wrap(
					joinLines(
						[what, countsLine([edit]), effectLine([edit]), [dim(`${who} ${branchWords(edit)}`.trimEnd())]],
						plain('  '),
					),
					width,
				),
				...(edit.unrestorable
					? wrapText(`It cannot be undone: ${edit.unrestorable}`, width, {color: 'yellow'})
					: []),
				[],
				...this.context.diffs.lines(edit.id, width),
			],
		};
	}

	protected inputs(): unknown[] {
		return [this.context.engine.timeline.edits, this.context.engine.health.troubles, this.#folds];
	}

	protected makeRows(): Row[] {
		const {timeline, health} = this.context.engine;

		// Whatever holds the selection stays unfolded, so that new arrivals cannot take the row away.
		const held = this.view.cursor.selected;
		const holder = held?.kind === 'edit' ? (held.parent ?? burstKey(held.edit)) : undefined;
		const isHeld = holder !== undefined && (this.host.isFocused(this) || this.view.follows === 'never');
		const folds = isHeld ? new Map([[holder, true], ...this.#folds]) : this.#folds;
		const matching = <Item extends {path: string}>(items: readonly Item[]) =>
			this.query === '' ? items : items.filter(item => this.matches(pathLabel(item)));
		const rows =
			this.view.name === 'files'
				? fileRows(matching(timeline.files), folds)
				: timelineRows(matching(timeline.edits), folds);
		return troubleRows(health.troubles).concat(rows);
	}

	protected drawRow = drawRow;

	protected drawEmpty(width: number): Line[] {
		const {snapshot} = this.context.engine;
		const progress =
			snapshot && snapshot.total > 0
				? ` ${snapshot.done.toLocaleString('en-US')} of ${count(snapshot.total, 'file')}`
				: '';
		const idle = this.query
			? 'No edited path matches. Esc clears the filter.'
			: 'No edits yet. Each change to a file, by anyone, will show here, and z takes it back.';
		return wrapText(snapshot ? `Taking a snapshot…${progress}` : idle, width, {dim: true});
	}

	protected position = ({index, rows}: Cursor<Row>): string => `${index + 1}/${rows.length}`;

	protected selectNewest(cursor: Cursor<Row>): void {
		cursor.move('top');
	}

	protected async actOnRow(action: Action): Promise<void> {
		const {cursor, selection, host} = this;
		const {engine} = this.context;
		const row = cursor.selected;
		const canFold = row?.kind === 'file' || row?.kind === 'burst';
		if (action === 'enter') {
			if (canFold && !row.isOpen && selection?.edits.length) this.#fold(row.key, true);
			else host.focusDetail();
		} else if (action === 'back') {
			if (canFold) this.#fold(row.key, false);
			else if (row?.kind === 'edit') cursor.select(each => each.key === row.parent);
		} else if (action === 'edit' && selection) {
			const hunk = (await engine.recorder.diff(selection.edit.id))?.hunks[0];
			const line = hunk && hunk.newStart + hunk.lines.findIndex(each => !each.startsWith(' '));
			await host.edit(join(engine.root, selection.edit.path), line || undefined);
		} else if (action === 'copy' && selection) {
			const diff = await engine.recorder.diff(selection.edit.id);
			if (diff) host.copy(unifiedDiff(diff), `the diff of #${selection.edit.id}`);
		}
	}

	#fold(key: string, isOpen: boolean): void {
		this.#folds = new Map([...this.#folds, [key, isOpen]]);
	}
}
