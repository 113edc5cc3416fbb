/** Turns the rows of one index into steps, parsing only those that are asked for and keeping a bounded few. */
import QuickLRU from 'quick-lru';
import type {TranscriptRef} from '../../../../model/sessions.js';
import type {Step} from '../../../../model/steps.js';
import type {Spill, StepDetail, StepRow, StepSummary} from '../../../../model/transcript-browser.js';
import {remembered} from '../../../../system/collections.js';
import {asFields} from '../../../../system/fields.js';
import {bounded} from '../../../../transcripts/bounded.js';
import {fieldsOf} from '../../../../transcripts/files/lines.js';
import {NumberList} from '../../../../transcripts/indexing/number-list.js';
import type {Matcher} from '../../../../transcripts/matcher.js';
import type {DetailOptions, StepList} from '../../../../transcripts/reader.js';
import {hasOnlyRaw, Mark, summaryOf} from '../../../../transcripts/step-lists.js';
import {inlineIdOf} from '../sessions/layout.js';
import {withAllParts, withRowParts} from '../steps/call-parts.js';
import {timeOf} from '../steps/line-time.js';
import {withUnwrapped} from '../steps/result-text.js';
import {loadSpilled, spilledName} from '../steps/spilled.js';
import type {StepIndex} from './step-index.js';
import {StepReader} from './step-reader.js';

const KEPT_SUMMARIES = 500;

/** `patch` is what the client recorded beside an edit's result. */
function withParts(step: Step, patch: unknown): Step {
	if (step.kind === 'notice') return withUnwrapped(step);
	if (step.kind === 'result') return {...step, result: withUnwrapped(step.result)};
	if (step.kind !== 'call') return step;
	return {...withAllParts(step, patch), result: step.result && withUnwrapped(step.result)};
}

export class StepLists extends StepReader {
	readonly #summaries = new QuickLRU<number, StepSummary>({maxSize: KEPT_SUMMARIES});
	#latestDetail: StepDetail | undefined;

	constructor(
		readonly ref: TranscriptRef,
		index: StepIndex,
		/** Tells this index from those of earlier contents of the file. */
		readonly generation: number,
	) {
		super(ref.transcriptKey, index);
	}

	list(showsAll: boolean): StepList {
		const {index} = this;
		const agent = index.agent(inlineIdOf(this.ref));
		const rows = (showsAll ? agent?.rows : agent?.steps) ?? new NumberList();
		return {
			length: rows.length,
			positionOf: offset => index.rows.position(rows.at(offset)),
			isA: (offset, target) => index.rows.has(rows.at(offset), Mark[target]),
			turnOf(offset) {
				const {from, to} = index.turnOf(rows.at(offset));
				return index.isPartial ? undefined : {from, to};
			},
			contains: (offset, matcher) => this.#contains(rows.at(offset), matcher),
			row: offset => this.#row(rows.at(offset)),
			detail: (offset, options) => this.#detail(rows.at(offset), options),
		};
	}

	/** Only parses a step whose bytes might hold the text. */
	#contains(row: number, matcher: Matcher): boolean {
		const mayContain = this.linesOf(row).some(line => matcher.mayBeIn(this.line(line)));
		return mayContain && matcher.snippetOf(this.step(row).step) !== undefined;
	}

	#row(row: number): StepRow {
		const {rows} = this.index;
		return {
			...remembered(this.#summaries, row, () => this.#summary(row)),
			position: rows.position(row),
			hasError: rows.has(row, Mark.error),
			hasResult: this.linesOf(row).length > 1,
			isAbandoned: this.index.turnOf(row).isAbandoned,
		};
	}

	#summary(row: number): StepSummary {
		const {step, raw} = this.opening(row);
		const described = step.kind === 'call' ? withRowParts(step) : step;
		// A piece cut from a long string keeps all of that string alive, and a clone does not.
		return structuredClone(summaryOf(described, timeOf(raw), this.index.facts.cwd ?? ''));
	}

	#detail(row: number, {showsRaw, isUnfolded, mostCharacters}: DetailOptions): StepDetail {
		const {isPartial, rows} = this.index;
		const {isAbandoned} = this.index.turnOf(row);
		const lines = this.linesOf(row);
		const key = [this.path, this.generation, rows.position(row), lines, isAbandoned, showsRaw, isUnfolded].join();
		if (this.#latestDetail?.key === key) return this.#latestDetail;
		const whole = this.step(row);
		const {structuredPatch} = asFields(whole.resultLine?.toolUseResult);
		const {patch, ...step} = bounded({...whole.step, patch: structuredPatch}, mostCharacters);
		const needsRaw = showsRaw || hasOnlyRaw(step);
		this.#latestDetail = {
			key,
			step: withParts(step, patch),
			time: timeOf(whole.raw),
			isAbandoned,
			lineNumbers: isPartial ? [] : lines,
			raw: needsRaw ? lines.map(line => this.#rawText(line, mostCharacters)) : undefined,
			spill: this.#spill(step, isUnfolded),
		};
		return this.#latestDetail;
	}

	#spill(step: Step, isUnfolded: boolean): Spill | undefined {
		const name = 'result' in step && spilledName(step.result?.text ?? '');
		if (!name) return undefined;
		return isUnfolded ? loadSpilled(this.ref.sessionKey, name) : {kind: 'not-loaded'};
	}

	#rawText(number: number, mostCharacters: number): string {
		const line = this.line(number);
		const raw = fieldsOf(line);
		if (raw) return JSON.stringify(bounded(raw, mostCharacters), undefined, 2);
		return line.bytes?.subarray(0, mostCharacters).toString() ?? '';
	}
}
