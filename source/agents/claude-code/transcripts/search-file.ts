import type {TranscriptRef} from '../../../model/sessions.js';
import {asText} from '../../../system/fields.js';
import {fieldsOf, linesOf} from '../../../transcripts/files/lines.js';
import {IdTable} from '../../../transcripts/indexing/id-table.js';
import type {Matcher} from '../../../transcripts/matcher.js';
import type {SearchHit} from '../../../transcripts/reader.js';
import {StepIndex} from './indexing/step-index.js';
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
	let line = 0;
	for (const each of linesOf(path)) {
		line++;
		const raw = matcher.mayBeIn(each) ? fieldsOf(each) : undefined;
		if (!raw) continue;
		const isMessage = raw.type === 'user' || raw.type === 'assistant';
		const steps = stepsOfLine(raw).filter(step => isMessage || step.kind === 'prompt');
		const snippet = steps.map(step => matcher.snippetOf(step)).find(found => found !== undefined);
		const uuid = asText(raw.uuid);
		if (snippet === undefined || (uuid && seen.get(uuid))) continue;
		if (uuid) seen.set(uuid, 1);
		const isInline = raw.isSidechain === true && agentId === null;
		yield {line, snippet, agentId: isInline ? (asText(raw.agentId) ?? inlineIdAt(line, uuid)) : agentId};
	}
}
