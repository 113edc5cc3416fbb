import type {TranscriptRef} from '../../../model/sessions.js';
import {asText} from '../../../system/fields.js';
import {fieldsOf, linesOf} from '../../../transcripts/files/lines.js';
import {IdTable} from '../../../transcripts/indexing/id-table.js';
import type {Matcher} from '../../../transcripts/matcher.js';
import type {SearchHit} from '../../../transcripts/reader.js';
import {StepIndex} from './indexing/step-index.js';
import {PromptQueue, QUEUE_LINE, queuedStep} from './steps/prompt-queue.js';
import {stepsOfLine} from './steps/steps-of-line.js';

/** Gives the inline subagent of a line, for rising line numbers. Only an index can tell, so it is built as far as asked. */
function inlineLookup(path: string): (line: number, uuid: unknown) => string | null {
	const index = StepIndex.of(path);
	const lines = linesOf(path);
	return (line, uuid) => {
		while (index.rows.lineCount < line) {
			const next = lines.next();
			if (next.done) break;
			index.add(next.value);
		}
		return index.turns.agentOf(index.turns.ofLine(uuid) ?? 0).agentId;
	};
}

/** One hit for each line of the conversation that holds the text. A repeated line counts once. */
export function* searchFile({transcriptKey: path, agentId}: TranscriptRef, matcher: Matcher): Generator<SearchHit> {
	const seen = new IdTable();
	const inlineIdAt = inlineLookup(path);
	const queue = new PromptQueue();
	/** By line. They count once it is known that no other line has their words. */
	const queuedHits = new Map<number, string | undefined>();
	let line = 0;
	for (const each of linesOf(path)) {
		line++;
		const isNeeded = !queue.isEmpty || matcher.mayBeIn(each, QUEUE_LINE);
		const raw = isNeeded ? fieldsOf(each) : undefined;
		if (!raw) continue;
		const allSteps = stepsOfLine(raw);
		if (raw.type === QUEUE_LINE) queuedHits.set(line, matcher.snippetOf(queuedStep(raw)));
		const isInline = raw.isSidechain === true && agentId === null;
		for (const queued of isInline ? [] : queue.take(raw, allSteps, line)) {
			const snippet = queuedHits.get(queued);
			if (snippet !== undefined) yield {line: queued, snippet, agentId};
		}
		if (queue.isEmpty) queuedHits.clear();
		const isMessage = raw.type === 'user' || raw.type === 'assistant';
		const steps = allSteps.filter(step => isMessage || step.kind === 'prompt');
		const snippet = steps.map(step => matcher.snippetOf(step)).find(found => found !== undefined);
		const uuid = asText(raw.uuid);
		if (snippet === undefined || (uuid && seen.get(uuid))) continue;
		if (uuid) seen.set(uuid, 1);
		yield {line, snippet, agentId: isInline ? (asText(raw.agentId) ?? inlineIdAt(line, uuid)) : agentId};
	}
}
