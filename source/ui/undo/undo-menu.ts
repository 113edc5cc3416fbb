/**
 * The menu behind `z` and `Z`.
 * Invariant: Enter applies the very plan that is on screen, and nothing if a file has changed since it was made.
 */
import {count, someOf} from '../../base/words.js';
import {isLikely} from '../../engine/agents/scope.js';
import {PLAN_WORDS, pathLabel} from '../../engine/edit-words.js';
import type {Engine} from '../../engine/engine.js';
import {skipLines} from '../../history/skip-words.js';
import type {Edit, PlanOutcome, Refusal, UndoOptions, UndoPlan} from '../../history/types.js';
import type {FrameHost, Menu} from '../frame/workspace.js';
import type {Action} from '../keys.js';
import type {Detail} from '../pane.js';
import {bold, colored, dim, type Line, plain} from '../text/line.js';
import {wrap, wrapText} from '../text/wrap.js';
import {troubleLines} from '../trouble-lines.js';
import type {Choice} from './choices.js';
import {fileDiffLines} from './diffs.js';
import {countsLine} from './draw-row.js';

const MOST_PREVIEW_LINES = 3000;

function refusalLines({trouble, reason, conflicts = []}: Refusal, width: number): Line[] {
	const nextSteps: Partial<Record<Refusal['reason'], string>> = {
		drift: 'Nothing was changed. Enter makes a new preview.',
		unrestorable: 'S leaves those files out and previews the rest.',
		branch: 'If that is what you want, B previews it.',
	};
	return [
		...troubleLines({...trouble, nextStep: nextSteps[reason] ?? trouble.nextStep}, width),
		...conflicts.flatMap(({path, text}) => [
			[],
			[bold(path)],
			...wrapText(text.trimEnd(), width, {}, {anywhere: true}),
		]),
	];
}

function planLines({files, skipped}: UndoPlan, width: number): Line[] {
	const heading = (file: UndoPlan['files'][number]) =>
		wrap(
			[colored('cyan', `${PLAN_WORDS[file.change]} `), bold(pathLabel(file)), plain('  '), ...countsLine([file])],
			width,
		);
	const lines = skipLines(skipped, 5).flatMap(line => wrapText(line, width, {color: 'yellow'}));
	if (files.length > 1)
		lines.push(
			[plain(`${count(files.length, 'file')} will change:`)],
			...files.slice(0, MOST_PREVIEW_LINES).flatMap(heading),
		);
	for (const file of files) {
		if (lines.length > MOST_PREVIEW_LINES) return [...lines, [dim('… and more.')]];
		if (files.length > 1) lines.push([]);
		lines.push(...heading(file), ...fileDiffLines(file, width));
	}
	return lines;
}

export class UndoMenu implements Menu {
	readonly labels: readonly string[];
	#index = 0;
	#outcome: PlanOutcome | undefined;
	#drawn: {width: number; lines: Line[]} | undefined;
	#waitingFor = 'Making the preview…';
	#isExactOnly = false;
	readonly #options: UndoOptions = {};

	constructor(
		readonly title: 'Undo' | 'Redo',
		private readonly choices: readonly Choice[],
		private readonly engine: Engine,
		private readonly host: FrameHost,
	) {
		this.labels = choices.map(choice => choice.label);
	}

	preview(width: number): Detail {
		const outcome = this.#outcome;
		if (outcome && this.#drawn?.width !== width) {
			const lines = outcome.kind === 'refused' ? refusalLines(outcome, width) : planLines(outcome.plan, width);
			this.#drawn = {width, lines: [...this.#likelyLines(width), ...lines]};
		}
		return {
			id: `${this.#index} ${outcome?.kind}`,
			title: '',
			lines: this.#drawn?.lines ?? [[dim(this.#waitingFor)]],
		};
	}

	async highlight(index: number): Promise<void> {
		// A yes to one scope's branches says nothing of another's.
		if (index !== this.#index) this.#options.acrossBranches = false;
		this.#index = index;
		this.#show(undefined, 'Making the preview…');
		let {request} = this.choices[index] as Choice;
		if (request.kind === 'edits' && this.#isExactOnly) {
			const likely = new Set(this.#likelyEdits().map(edit => edit.id));
			request = {...request, ids: request.ids.filter(id => !likely.has(id))};
		}
		await this.engine.catchUp();
		this.#show(await this.engine.recorder.plan(request, this.#options));
	}

	async choose(): Promise<boolean> {
		if (this.#outcome?.kind !== 'planned') {
			await this.highlight(this.#index);
			return false;
		}
		const {plan} = this.#outcome;
		this.#show(undefined, 'Writing…');
		const outcome = await this.engine.recorder.apply(plan, this.#options);
		if (outcome.kind === 'refused') {
			this.#show(outcome);
			return false;
		}
		const {files, skipped} = outcome.plan;
		const [only] = files;
		const leftSince = skipped.slice(plan.skipped.length).map(({path}) => path);
		const written = only && files.length === 1 ? only.path : count(files.length, 'file');
		const what = leftSince.length > 0 ? `${written}, but not the busy ${someOf(leftSince, 2)}` : written;
		const verb = files.every(file => file.change === 'delete') ? 'Deleted' : 'Restored';
		this.host.say(this.title === 'Undo' ? `${verb} ${what}. Z redoes it.` : `Redone: ${what}.`);
		return true;
	}

	async act(action: Action): Promise<void> {
		if (action === 'exact-only') this.#isExactOnly = !this.#isExactOnly;
		else if (action === 'skip-unrestorable') this.#options.skipUnrestorable = !this.#options.skipUnrestorable;
		else if (action === 'across-branches') this.#options.acrossBranches = !this.#options.acrossBranches;
		else return;
		await this.highlight(this.#index);
	}

	#show(outcome: PlanOutcome | undefined, waitingFor = ''): void {
		[this.#outcome, this.#waitingFor, this.#drawn] = [outcome, waitingFor, undefined];
		this.host.redraw();
	}

	#likelyEdits(): Edit[] {
		const {request, isByAuthor} = this.choices[this.#index] as Choice;
		return isByAuthor && request.kind === 'edits'
			? request.ids.flatMap(id => this.engine.timeline.get(id) ?? []).filter(isLikely)
			: [];
	}

	#likelyLines(width: number): Line[] {
		const names = this.#likelyEdits().map(edit => `#${edit.id} ${edit.path}`);
		if (names.length === 0) return [];
		const fate = this.#isExactOnly ? 'They are kept; x undoes them too.' : 'They are undone too; x keeps them.';
		return [
			...wrapText(`Only likely the agent's, by timing: ${someOf(names, 30)}. ${fate}`, width, {color: 'yellow'}),
			[],
		];
	}
}
