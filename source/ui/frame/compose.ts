/** Makes the next frame from the state: finished rows of text, box by box, for the components to place. */
import {messageOf} from '../../base/trouble.js';
import {clip, fit, lineWidth} from '../text/fit.js';
import {bold, colored, dim, type Line, plain} from '../text/line.js';
import {type Look, paint} from '../text/paint.js';
import {wrapText} from '../text/wrap.js';
import {type BoxContent, contentWidth, drawBox, edgeStyle} from './box.js';
import type {FrameState} from './frame-state.js';
import {footerKeys, helpLines} from './key-help.js';
import {contentHeight, isWide, layOut, type Slot, SMALLEST} from './layout.js';

export interface Block {
	width: number;
	rows: readonly string[];
	/** Lies over the rows below the block's top border, each item drawn plain or selected. */
	menu?: {id: number; limit: number; items: readonly {plain: string; selected: string}[]};
}

export interface View {
	width: number;
	header: string;
	columns: readonly (readonly Block[])[];
	footer: string;
}

type Content = Omit<BoxContent, 'title' | 'isFocused'> & {title?: string};

/** A pane that throws shows its fault, and the others carry on. */
function guarded(slot: Slot, draw: () => Content): Content {
	try {
		return draw();
	} catch (error) {
		const text = `This pane failed: ${messageOf(error)}\nThe others go on working. Restart sidelight to bring it back.`;
		return {lines: wrapText(text, contentWidth(slot), {color: 'red'})};
	}
}

function paneBox(state: FrameState, slot: Slot, tabs: string | undefined): Line[] {
	const {panes} = state.workspace;
	const [width, height] = [contentWidth(slot), contentHeight(slot)];
	const pane = slot.shows === 'detail' ? undefined : panes[slot.shows];
	const index = pane ? panes.indexOf(pane) : panes.length;
	const content = guarded(slot, () => {
		if (pane) return {heading: pane.heading(), ...pane.list(width, height)};
		const {id, title, lines} = state.pane.detail(width);
		return {title, ...state.detailScroller.window(`${state.activeList} ${id}`, lines, height)};
	});
	const title = `${index + 1} ${pane?.title ?? (content.title || 'Detail')}`;
	return drawBox(slot, {...content, title, tabs, isFocused: index === state.focusIndex && !state.overlay});
}

function overlayBlock(
	state: FrameState,
	overlay: NonNullable<FrameState['overlay']>,
	slot: Slot,
	look: Look,
): Block {
	const [width, height] = [contentWidth(slot), contentHeight(slot)];
	const block = (content: Content, title: string): Block => ({
		width: slot.width,
		rows: drawBox(slot, {...content, title, isFocused: true}).map(line => paint(line, look)),
	});
	if (overlay.kind === 'help') {
		return block(
			overlay.scroller.window('', helpLines(state.pane.scope(), state.workspace.hasProject, width), height),
			'Keys',
		);
	}
	const {menu, scroller, id} = overlay;
	const limit = Math.min(menu.labels.length, Math.max(1, Math.floor(height / 3)));
	const preview = menu.preview(width);
	const shown = scroller.window(preview.id, preview.lines, height - limit - 1);
	const lines = [...Array.from({length: limit}, () => []), [dim('─'.repeat(width))], ...shown.lines];
	const side = {...edgeStyle(true), text: '│'};
	const item = (line: Line) => paint([side, ...fit(line, slot.width - 2), side], look);
	const items = menu.labels.map(label => ({
		plain: item([plain(`  ${label}`)]),
		selected: item([{text: '› ', bold: true, color: 'cyan'}, bold(label)]),
	}));
	return {...block({lines, position: shown.position}, menu.title), menu: {id, limit, items}};
}

function footer(state: FrameState, width: number): Line {
	if (state.prompt !== undefined) {
		return [
			colored('cyan', '/'),
			plain(
				Array.from(state.prompt)
					.slice(4 - width)
					.join(''),
			),
			{text: ' ', inverse: true},
		];
	}
	if (state.message !== undefined) return [bold(state.message)];
	const inOverlay = state.bindings.filter(each => each.scope !== 'any');
	const filter =
		state.pane.query && !state.overlay ? clip([colored('yellow', `/${state.pane.query}`)], width / 3) : [];
	const keys = footerKeys(state.overlay ? inOverlay : state.bindings, width - lineWidth(filter) - 2);
	return filter.length > 0 ? [...filter, plain('  '), ...keys] : keys;
}

export function compose(state: FrameState, {columns, rows}: {columns: number; rows: number}, look: Look): View {
	const bar = (line: Line) => paint(clip([plain(' '), ...line], columns), look);
	if (columns < SMALLEST.columns || rows < SMALLEST.rows) {
		state.slots = [];
		return {
			width: columns,
			header: bar([plain(`Too small: needs ${SMALLEST.columns}x${SMALLEST.rows}`)]),
			columns: [],
			footer: '',
		};
	}
	const {workspace, overlay, activeList, isDetailFocused} = state;
	const coversAll = overlay !== undefined && (overlay.kind === 'help' || !isWide(columns));
	const slots = layOut({
		columns,
		rows: rows - 2,
		lists: workspace.panes.length,
		activeList,
		isDetailFocused: isDetailFocused || overlay !== undefined,
		isZoomed: state.isZoomed || coversAll,
	});
	state.slots = slots.flat();

	const hidden = [...workspace.panes.map(pane => pane.title), 'Detail']
		.map((title, index) => ({
			title: `${index + 1} ${title}`,
			shows: index < workspace.panes.length ? index : 'detail',
		}))
		.filter(({shows}) => !state.slots.some(slot => slot.shows === shows));
	const tabs = hidden.map(({title}) => title).join('  ') || undefined;
	const blockFor = (slot: Slot): Block =>
		overlay && slot.shows === 'detail'
			? overlayBlock(state, overlay, slot, look)
			: {
					width: slot.width,
					rows: paneBox(state, slot, slot.x === 0 ? tabs : undefined).map(line => paint(line, look)),
				};

	return {
		width: columns,
		columns: slots.map(column => column.map(blockFor)),
		header: bar(workspace.header(columns - 2)),
		footer: bar(footer(state, columns - 2)),
	};
}
