import {asText} from '../../../system/fields.js';
import {fieldsOf, linesOf} from '../../../transcripts/files/lines.js';
import {IdTable} from '../../../transcripts/indexing/id-table.js';
import {StepIndex} from './indexing/step-index.js';
import {stepsOfLine} from './steps/steps-of-line.js';
import type {Matcher} from '../../../transcripts/matcher.js';

interface FileHit {
	/** Counts from 1. */
	line: number;
	snippet: string;
	/** The inline subagent that the line is of, if any. */
	inlineId: string | null;
}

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
export function* searchFile(path: string, matcher: Matcher, isSidecar: boolean): Generator<FileHit> {
	const seen = new IdTable();
	const inlineIdOf = inlineLookup(path);
	let line = 0;
	for (const each of linesOf(path)) {
		line++;
		const raw = matcher.mayBeIn(each) ? fieldsOf(each) : undefined;
		if (!raw) continue;
		const isMessage = raw.type === 'user' || raw.type === 'assistant';
		const steps = stepsOfLine(raw).filter(step => isMessage || step.kind === 'prompt');
		const snippet = steps.reduce<string | undefined>((found, step) => found ?? matcher.snippetOf(step), undefined);
		const uuid = asText(raw.uuid);
		if (snippet === undefined || (uuid && seen.get(uuid))) continue;
		if (uuid) seen.set(uuid, 1);
		const isInline = raw.isSidechain === true && !isSidecar;
		yield {line, snippet, inlineId: isInline ? (asText(raw.agentId) ?? inlineIdOf(line, uuid)) : null};
	}
}
