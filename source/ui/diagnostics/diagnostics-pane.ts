import {join} from 'node:path';
import {count} from '../../base/words.js';
import {formatDiagnostic, severityRank} from '../../diagnostics/format.js';
import type {Problem} from '../../diagnostics/ledger.js';
import type {Cursor} from '../cursor.js';
import type {FrameHost} from '../frame/workspace.js';
import type {Action} from '../keys.js';
import {ListPane} from '../list-pane.js';
import type {Detail} from '../pane.js';
import type {PaneContext} from '../project/context.js';
import {colored, type Line} from '../text/line.js';
import {wrapText} from '../text/wrap.js';
import {entryDetail, entryText, problemDetail, serversDetail} from './details.js';
import {drawRow, feedRows, type Row, standingRows, uncheckedRows} from './rows.js';

/** What `v` steps through: the lowest severity shown. */
const FLOORS = [
	{rank: 5, signs: '', words: 'every severity'},
	{rank: 1, signs: '✖', words: 'errors only'},
	{rank: 2, signs: '✖⚠', words: 'errors and warnings'},
	{rank: 3, signs: '✖⚠ℹ', words: 'all but hints'},
] as const;

export class DiagnosticsPane extends ListPane<'new' | 'all' | 'feed', Row> {
	readonly title = 'Diagnostics';
	#floor: (typeof FLOORS)[number] = FLOORS[0];

	constructor(
		host: FrameHost,
		private readonly context: PaneContext,
	) {
		super(host, {new: 'never', all: 'never', feed: 'always'});
	}

	scope = () => 'diagnostics' as const;

	get selectedProblem(): Problem | undefined {
		const row = this.cursor.selected;
		return row?.kind === 'problem' ? row.problem : undefined;
	}

	/** Selects the first new problem that one of these edits caused. */
	reveal(editIds: ReadonlySet<number>): boolean {
		const isCaused = ({editId}: Problem) =>
			editIds.has(editId ?? 0) || editIds.has(this.context.engine.timeline.behind(editId)?.id ?? 0);
		if (!this.context.engine.checks.ledger.files().some(file => file.problems.some(isCaused))) return false;
		this.#floor = FLOORS[0];
		return this.jumpTo('new', row => row.kind === 'problem' && isCaused(row.problem));
	}

	override heading(): Line {
		return [...super.heading(), ...(this.#floor.signs ? [colored('yellow', ` only ${this.#floor.signs}`)] : [])];
	}

	detail(width: number): Detail {
		const row = this.cursor.selected;
		if (row?.kind === 'problem') return problemDetail(this.context, row.problem, width);
		return row?.kind === 'entry'
			? entryDetail(this.context, row.entry, width)
			: serversDetail(this.context.engine, width);
	}

	protected inputs(): unknown[] {
		const {feed, checks} = this.context.engine;
		return this.view.name === 'feed'
			? [this.#floor, feed.entries]
			: [this.#floor, checks.ledger.files(), JSON.stringify(this.context.engine.unchecked())];
	}

	protected makeRows(): Row[] {
		const isShown = ({diagnostic, path, isNew}: Problem) =>
			(isNew || this.view.name === 'all') &&
			severityRank(diagnostic) <= this.#floor.rank &&
			(this.query === '' || this.matches(`${path} ${formatDiagnostic(diagnostic)}`));
		if (this.view.name === 'feed') return feedRows(this.context.engine.feed.entries, isShown, this.#isFiltered);
		const {engine} = this.context;
		const [rows, unchecked] = [standingRows(engine.checks.ledger.files(), isShown), engine.unchecked()];
		return rows.length > 0 || unchecked.some(each => each.incomplete) ? [...rows, ...uncheckedRows(unchecked)] : [];
	}

	protected drawRow = (row: Row): Line => drawRow(row, this.context.nameOf);

	protected drawEmpty(width: number): Line[] {
		const note = (text: string) => wrapText(text, width, {dim: true});
		if (this.#isFiltered) return note('Nothing matches. Esc clears the filter, and v changes the severity.');
		if (this.view.name === 'feed')
			return note('Nothing yet. New problems are drained here as they appear, beside what each agent is told.');
		if (this.context.engine.isChecking) return note('Checking…');
		const {older, olderErrors} = this.context.engine.checks.counts();
		const gaps = uncheckedRows(this.context.engine.unchecked()).map(this.drawRow);
		const headline = `✓ No ${this.view.name === 'new' ? 'new ' : ''}problems${gaps.length > 0 ? ' in what was checked' : ''}.`;
		const olderWords = count(older, 'older problem') + (olderErrors > 0 ? ` (${count(olderErrors, 'error')})` : '');
		return [
			[colored('green', headline)],
			...gaps,
			...note(older > 0 ? `${olderWords}: ] shows them.` : 'What an edit breaks will show here.'),
		];
	}

	protected position({rows, selected}: Cursor<Row>): string | undefined {
		if (this.view.name === 'feed') return this.view.follows === 'always' ? 'following' : undefined;
		const last = rows.findLast(row => row.kind === 'problem');
		const {older} = this.view.name === 'new' ? this.context.engine.checks.counts() : {older: 0};
		const place = selected?.kind === 'problem' && last ? [`${selected.ordinal}/${last.ordinal}`] : [];
		return [...place, ...(older > 0 ? [`${older} older`] : [])].join(' · ');
	}

	protected selectNewest(cursor: Cursor<Row>): void {
		if (this.view.name === 'feed') return void cursor.move('bottom');
		const newest = cursor.rows.reduce((id, row) => (row.kind === 'problem' ? Math.max(id, row.problem.id) : id), 0);
		cursor.select(row => row.kind === 'problem' && row.problem.id === newest);
	}

	protected async actOnRow(action: Action): Promise<void> {
		const {host, selectedProblem: problem} = this;
		const {engine} = this.context;
		const row = this.cursor.selected;
		if (action === 'severity') {
			this.#floor = FLOORS[(FLOORS.indexOf(this.#floor) + 1) % FLOORS.length] ?? FLOORS[0];
			host.say(`Showing ${this.#floor.words}.`);
		} else if (action === 'baseline') {
			await engine.takeAsBaseline();
			host.say('What stands now is the baseline. The "all" view still shows it.');
		} else if (action === 'restart') {
			engine.checks.servers.retry();
			host.say('Trying failed and missing servers again.');
		} else if (action === 'enter') {
			host.focusDetail();
		} else if (action === 'edit' && problem) {
			await host.edit(join(engine.root, problem.path), (problem.diagnostic.range?.start.line ?? 0) + 1);
		} else if (action === 'copy' && problem) {
			host.copy(`${problem.path}: ${formatDiagnostic(problem.diagnostic)}`, 'the problem');
		} else if (action === 'copy' && row?.kind === 'entry') {
			host.copy(entryText(row.entry), 'the text');
		}
	}

	get #isFiltered(): boolean {
		return this.query !== '' || this.#floor !== FLOORS[0];
	}
}
