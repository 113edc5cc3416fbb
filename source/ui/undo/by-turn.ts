import {turnTimeOf} from '../../model/scope.js';
import type {TimelineEvent} from '../../model/timeline-events.js';
import {groupBy} from '../../system/collections.js';
import {eventKey, type UndoRow} from './rows.js';
import {isPrompt} from './timeline-events.js';

/** For a row of an agent's: its session, and the time that decides its turn. */
function workOf(row: UndoRow): {sessionId: string; time: number} | undefined {
	if (row.kind === 'event') return row.event.run;
	const edits = row.kind === 'edit' ? [row.edit] : row.kind === 'burst' ? row.edits : [];
	const edit = edits.find(({author}) => author.kind === 'agent');
	return edit?.author.kind === 'agent' ? {...edit.author, time: turnTimeOf(edit)} : undefined;
}

/** Moves each prompt above its turn's work. `rows` are newest first, and all but the prompts keep that order. */
export function byTurn(rows: readonly UndoRow[], events: readonly TimelineEvent[]): UndoRow[] {
	const prompts = groupBy(events.filter(isPrompt), ({sessionId}) => sessionId);
	const headed = new Set<TimelineEvent>();
	const grouped: UndoRow[] = [];
	let current: TimelineEvent | undefined;
	for (const row of rows) {
		if (row.kind === 'event' && isPrompt(row.event)) {
			if (!headed.has(row.event)) grouped.push(row);
			if (!headed.has(row.event) || row.event === current) current = undefined;
			continue;
		}
		const work = workOf(row);
		const prompt = work && prompts.get(work.sessionId)?.findLast(({time}) => time <= work.time);
		if (prompt && prompt !== current) {
			const again = {kind: 'turn', key: `${eventKey(prompt)} ${row.key}`, isLabel: true} as const;
			grouped.push({...(headed.has(prompt) ? again : {kind: 'event', key: eventKey(prompt)}), event: prompt});
			headed.add(prompt);
			current = prompt;
		}
		grouped.push(prompt ? {...row, isInTurn: true} : row);
	}
	return grouped;
}
