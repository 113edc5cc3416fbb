/**
 * A compact index of a transcript's steps: where each lies and what kind it is, and none of its text.
 * Invariant: every line that is not blank is in a row, as its step or as the result of its call.
 */

import type {LineCounts} from '../../../../model/sessions.js';
import {type Step, startsTurn} from '../../../../model/steps.js';
import {asFields, type Fields} from '../../../../system/fields.js';
import {type FileLine, fieldsOf, isBlankLine} from '../../../../transcripts/files/lines.js';
import {IdTable} from '../../../../transcripts/indexing/id-table.js';
import {IndexedFile, type LineIndex} from '../../../../transcripts/indexing/indexed-file.js';
import {Rows} from '../../../../transcripts/indexing/rows.js';
import {Mark, marksOf} from '../../../../transcripts/step-lists.js';
import {projectLine} from '../projection.js';
import {SessionFacts} from '../sessions/facts.js';
import {PromptQueue} from '../steps/prompt-queue.js';
import {stepsOfLine} from '../steps/steps-of-line.js';
import type {AgentSteps} from './agent-steps.js';
import {Spawns} from './spawns.js';
import {Turns} from './turns.js';

export type TranscriptFile = IndexedFile<StepIndex>;

export const transcriptFile = (path: string): TranscriptFile =>
	new IndexedFile<StepIndex>(path, head => (head ? new StepIndex(head.facts, true) : StepIndex.of(path)));

export class StepIndex implements LineIndex {
	readonly rows = new Rows();
	readonly turns = new Turns();
	readonly spawns = new Spawns();
	/** From a call's id to its row. */
	readonly calls = new IdTable();
	readonly counts: LineCounts = {skipped: 0, malformed: 0, tooLarge: 0};
	readonly #queue = new PromptQueue();

	/** An index that `isPartial` starts in mid-file, where a result's call may lie before it. */
	constructor(
		readonly facts: SessionFacts,
		readonly isPartial = false,
	) {}

	static of(path: string): StepIndex {
		return new StepIndex(new SessionFacts(path));
	}

	get stepCount(): number {
		return this.turns.own.steps.length;
	}

	get hasHead(): boolean {
		return this.facts.hasMessages;
	}

	/** An inline subagent, or the file's own agent. */
	agent(inlineId: string | null): AgentSteps | undefined {
		return inlineId === null ? this.turns.own : this.turns.inline.get(inlineId);
	}

	turnOf(row: number) {
		return this.turns.describe(this.rows.turn.at(row));
	}

	add(line: FileLine): void {
		this.rows.addLine(line.start, line.length);
		const raw = fieldsOf(line);
		if (raw) this.#addFields(raw);
		else if (!isBlankLine(line)) {
			this.counts[line.bytes ? 'malformed' : 'tooLarge']++;
			this.#addRow(0, Mark.error, this.turns.current);
		}
	}

	#addFields(raw: Fields): void {
		const projected = projectLine(raw);
		if (projected.isSkipped) this.counts.skipped++;
		const original = this.turns.ofLine(raw.uuid);
		if (original !== undefined) {
			this.#addRow(0, Mark.hidden | Mark.repeat, original);
			return;
		}

		if (!this.isPartial) this.facts.take(raw);
		const steps = stepsOfLine(raw, projected);
		const isInline = this.facts.isInline(raw);
		for (const line of isInline ? [] : this.#queue.take(raw, steps, this.rows.lineCount)) this.#addQueued(line);
		const turn = this.turns.place(raw, isInline, steps.some(startsTurn));
		const agent = this.turns.agentOf(turn);
		if (raw.type === 'assistant') agent.countTokens(asFields(raw.message));
		steps.forEach((step, part) => {
			agent.note(step, raw);
			this.spawns.note(step, raw, agent.agentId);
			const isJoined = this.#joinToCall(step);
			if (isJoined) return;
			const row = this.#addRow(part, marksOf(step), turn);
			if (step.kind === 'call' && step.id) this.calls.set(step.id, row);
		});
	}

	/** Positions rise with the row, so it counts as one more part of the row before. */
	#addQueued(wordsLine: number): void {
		const {line, part, resultLine} = this.rows;
		const last = line.length - 1;
		const row = this.#addRow(part.at(last) + 1, Mark.prompt | Mark.queued, this.turns.current, line.at(last));
		resultLine.set(row, wordsLine);
	}

	#joinToCall(step: Step): boolean {
		if (step.kind !== 'result') return false;
		const row = this.calls.get(step.id);
		if (row === undefined) return this.isPartial;
		if (this.rows.resultLine.at(row)) return false;
		this.rows.resultLine.set(row, this.rows.lineCount);
		this.rows.marks.set(row, this.rows.marks.at(row) | marksOf(step));
		return true;
	}

	#addRow(part: number, marks: number, turn: number, line?: number): number {
		const row = this.rows.add(part, marks, turn, line);
		const agent = this.turns.agentOf(turn);
		agent.rows.push(row);
		if (!(marks & Mark.hidden)) agent.steps.push(row);
		return row;
	}
}
