/** A step list over steps that are all in memory. */
import {type Step, startsTurn} from '../../model/steps.js';
import type {TurnSpan} from '../../model/transcript-browser.js';
import {bounded} from '../bounded.js';
import type {StepList} from '../reader.js';
import {hasOnlyRaw, Mark, marksOf, summaryOf} from '../step-lists.js';

/** Leaves room for this many steps from one line. */
const POSITIONS_PER_LINE = 1024;

export interface StoredStep {
	/** A `result` is joined to the earlier call with its id. */
	step: Step;
	/** In ms since the epoch. */
	time: number;
	/** The number, from 1, of the line or record that first had it. A replaced step keeps its number. */
	line: number;
	/** That line or record, for `r`. */
	raw?: unknown;
	/** Whether a rewind left it behind. */
	isAbandoned?: boolean;
}

export interface LoadedStep {
	step: Step;
	/** Where the step came from, and then its result. */
	sources: [StoredStep, ...StoredStep[]];
	position: number;
	marks: number;
	turn: TurnSpan;
}

export function loadSteps(stored: readonly StoredStep[]): LoadedStep[] {
	const loaded: LoadedStep[] = [];
	const openCalls = new Map<string, LoadedStep>();
	let turn: TurnSpan = {from: 0, to: Number.POSITIVE_INFINITY};
	for (const source of stored) {
		const {step, time, line} = source;
		const call = step.kind === 'result' ? openCalls.get(step.id) : undefined;
		if (step.kind === 'result' && call?.step.kind === 'call') {
			call.step = {...call.step, result: {time, ...step.result}};
			call.sources.push(source);
			call.marks |= marksOf(step);
			openCalls.delete(step.id);
			continue;
		}
		if (startsTurn(step)) {
			turn.to = time;
			turn = {from: time, to: Number.POSITIVE_INFINITY};
		}
		const position = Math.max(line * POSITIONS_PER_LINE, (loaded.at(-1)?.position ?? 0) + 1);
		const next: LoadedStep = {step, sources: [source], position, marks: marksOf(step), turn};
		loaded.push(next);
		if (step.kind === 'call' && !step.result) openCalls.set(step.id, next);
	}
	return loaded;
}

/** `version` differs whenever the steps do. */
export function loadedStepList(steps: readonly LoadedStep[], cwd: string, version: string): StepList {
	const at = (offset: number) => steps[offset] as LoadedStep;
	return {
		length: steps.length,
		positionOf: offset => at(offset).position,
		isA: (offset, target) => (at(offset).marks & Mark[target]) !== 0,
		turnOf: offset => at(offset).turn,
		contains: (offset, matcher) => matcher.snippetOf(at(offset).step) !== undefined,
		row(offset) {
			const {step, sources, position, marks} = at(offset);
			const {time, isAbandoned = false} = sources[0];
			const hasResult = step.kind === 'call' && step.result !== undefined;
			return {
				...summaryOf(step, time, cwd),
				position,
				hasError: (marks & Mark.error) !== 0,
				hasResult,
				isAbandoned,
			};
		},
		detail(offset, {showsRaw, mostCharacters}) {
			const {step, sources, position} = at(offset);
			const {time, isAbandoned = false} = sources[0];
			const rawText = (source: StoredStep) =>
				JSON.stringify(bounded(source.raw ?? source.step, mostCharacters), undefined, 2);
			return {
				key: [version, position, showsRaw].join(),
				step: bounded(step, mostCharacters),
				time,
				isAbandoned,
				lineNumbers: sources.map(source => source.line),
				raw: showsRaw || hasOnlyRaw(step) ? sources.map(rawText) : undefined,
			};
		},
	};
}
