/** Turns the rows of one index into what the screen shows, parsing only those asked for and keeping a bounded few. */
import QuickLRU from 'quick-lru';
import {fieldsOf, timeOf} from '../../../../transcripts/files/lines.js';
import {Mark} from '../../../../transcripts/indexing/rows.js';
import {StepReader} from './step-reader.js';
import {bounded} from '../../../../transcripts/bounded.js';
import {headline} from '../../../../model/words/steps.js';
import {loadSpilled, spilledName} from '../steps/spilled.js';
import {type Step, startsTurn} from '../../../../model/steps.js';
import type {SelectedStep, StepRow, StepSummary, ViewOptions} from '../../../../model/transcript-browser.js';

const KEPT_SUMMARIES = 500;
const MOST_CHARACTERS = 1_000_000;

/** Of what the client keeps beside a result, the screen only needs the patch. The rest can be a whole file. */
function lightened(step: Step): Step {
	if ((step.kind !== 'call' && step.kind !== 'result') || !step.result) return step;
	return {...step, result: {...step.result, details: {structuredPatch: step.result.details.structuredPatch}}};
}

const hasOnlyRaw = (step: Step): boolean =>
	step.kind === 'notice' && (step.topic === 'unreadable' || (step.topic !== 'compaction' && !step.text.trim()));

export class RowSource extends StepReader {
	readonly #summaries = new QuickLRU<number, StepSummary>({maxSize: KEPT_SUMMARIES});
	#selected: SelectedStep | undefined;

	row(row: number): StepRow {
		const {rows} = this.index;
		return {
			...this.#summary(row),
			position: rows.position(row),
			hasError: rows.has(row, Mark.error),
			hasResult: rows.resultLine.at(row) > 0,
			isAbandoned: this.index.turnOf(row).isAbandoned,
		};
	}

	selected(row: number, options: ViewOptions, sessionPath: string, generation: number): SelectedStep {
		const {showsRaw, isUnfolded} = options;
		const {isPartial, rows} = this.index;
		const {from, to, isAbandoned} = this.index.turnOf(row);
		const lines = this.linesOf(row);
		const key = [this.path, generation, rows.position(row), lines, to, isAbandoned, showsRaw, isUnfolded].join();
		if (this.#selected?.key === key) return this.#selected;
		const step = bounded(lightened(this.step(row).step), MOST_CHARACTERS);
		const spilled = (step.kind === 'call' || step.kind === 'result') && spilledName(step.result?.text ?? '');
		this.#selected = {
			key,
			step,
			lineNumbers: isPartial ? [] : lines,
			turn: startsTurn(step) && !isPartial ? {from, to} : undefined,
			raw: showsRaw || hasOnlyRaw(step) ? lines.map(line => this.#rawText(line)) : undefined,
			spill: spilled && isUnfolded ? loadSpilled(sessionPath, spilled) : undefined,
		};
		return this.#selected;
	}

	#rawText(number: number): string {
		const line = this.line(number);
		const raw = fieldsOf(line);
		if (raw) return JSON.stringify(bounded(raw, MOST_CHARACTERS), undefined, 2);
		return line.bytes?.toString('utf8', 0, MOST_CHARACTERS) ?? '';
	}

	#summary(row: number): StepSummary {
		const kept = this.#summaries.get(row);
		if (kept) return kept;
		const {step, raw} = this.opening(row);
		// A piece cut from a long string keeps all of that string alive, and a clone does not.
		const summary = structuredClone({
			...headline(step, this.index.facts.cwd ?? ''),
			kind: step.kind === 'notice' ? step.topic : step.kind,
			toolUseId: step.kind === 'call' ? step.id : undefined,
			time: timeOf(raw),
		});

		this.#summaries.set(row, summary);
		return summary;
	}
}
