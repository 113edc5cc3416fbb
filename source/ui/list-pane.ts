/** What the Diagnostics and Undo panes share: views, a selection in each, a filter, and following the newest row. */
import {Cursor, type KeyedRow} from './cursor.js';
import type {FrameHost} from './frame/workspace.js';
import type {KeyScope} from './key-row.js';
import type {Action} from './keys.js';
import type {Detail, ListView, Pane} from './pane.js';
import {bold, dim, joinLines, type Line, plain} from './text/line.js';

export interface ViewState<Name extends string, Row extends KeyedRow> {
	name: Name;
	cursor: Cursor<Row>;
	/** `unwatched`: only while another pane has the focus, so that a selection never moves under the person's hands. */
	follows: 'always' | 'unwatched' | 'never';
	/** What the rows were made from. They are made again when any of it is not the same. */
	inputs?: readonly unknown[];
}

export abstract class ListPane<Name extends string, Row extends KeyedRow> implements Pane {
	abstract readonly title: string;
	query = '';
	protected view: ViewState<Name, Row>;
	readonly #views: ViewState<Name, Row>[];

	constructor(
		protected readonly host: FrameHost,
		views: Record<Name, ViewState<Name, Row>['follows']>,
	) {
		this.#views = (Object.keys(views) as Name[]).map(name => ({
			name,
			follows: views[name],
			cursor: new Cursor<Row>(),
		}));
		this.view = this.#views[0] as ViewState<Name, Row>;
	}

	abstract scope(): KeyScope;
	abstract detail(width: number): Detail;
	protected abstract inputs(): readonly unknown[];
	protected abstract makeRows(): readonly Row[];
	protected abstract drawRow(row: Row, width: number): Line;
	protected abstract drawEmpty(width: number): Line[];
	protected abstract position(cursor: Cursor<Row>): string | undefined;
	protected abstract selectNewest(cursor: Cursor<Row>): void;
	protected abstract actOnRow(action: Action): void | Promise<void>;

	protected get cursor(): Cursor<Row> {
		const {view} = this;
		const inputs = [this.query, ...this.inputs()];
		if (inputs.some((input, index) => input !== view.inputs?.[index])) {
			view.inputs = inputs;
			view.cursor.setRows(this.makeRows());
			const isFollowing = view.follows === 'always' || (view.follows === 'unwatched' && !this.host.isFocused(this));
			if (isFollowing) this.selectNewest(view.cursor);
		}
		return view.cursor;
	}

	heading(): Line {
		const names = this.#views.map(({name}) => [name === this.view.name ? bold(`[${name}]`) : dim(name)]);
		return joinLines(names, plain(' '));
	}

	list(width: number, height: number): ListView {
		const {cursor} = this;
		if (cursor.rows.length === 0) return {lines: this.drawEmpty(width)};
		const {rows, selected} = cursor.window(height);
		return {lines: rows.map(row => this.drawRow(row, width)), selected, position: this.position(cursor)};
	}

	setQuery(query: string): void {
		this.query = query;
	}

	act(action: Action): void | Promise<void> {
		const {cursor, view} = this;
		const movement = action === 'next-match' ? 'down' : action === 'previous-match' ? 'up' : action;
		if (cursor.move(movement)) {
			view.follows = 'never';
		} else if (action === 'next-view' || action === 'previous-view') {
			const index = this.#views.indexOf(view) + (action === 'next-view' ? 1 : -1);
			this.view = this.#views.at(index % this.#views.length) ?? view;
		} else if (action === 'follow') {
			view.follows = view.follows === 'always' ? 'never' : 'always';
			if (view.follows === 'always') this.selectNewest(cursor);
			this.host.say(
				view.follows === 'always' ? 'Following the newest. Any move stops it.' : 'No longer following.',
			);
		} else if (action === 'back' && this.query !== '') {
			this.query = '';
		} else {
			return this.actOnRow(action);
		}
	}

	/** Selects a row on behalf of another pane, in the given view and with no filter in the way. */
	protected jumpTo(name: Name, matches: (row: Row) => boolean): boolean {
		this.view = this.#views.find(view => view.name === name) ?? this.view;
		this.view.follows = 'never';
		this.query = '';
		return this.cursor.select(matches);
	}

	/** Ignores case unless the filter has a capital. */
	protected matches(text: string): boolean {
		return (this.query === this.query.toLowerCase() ? text.toLowerCase() : text).includes(this.query);
	}
}
