import {asText, parseFields} from '../../../system/fields.js';
import type {RecordSource} from '../../../transcripts/simple/changing-records.js';
import {LIVE_MESSAGES, type OpencodeDatabase} from './database.js';

/** One session's messages and parts, numbered in their order. A part comes with the role of its message. */
export function sessionRecords(database: OpencodeDatabase, sessionId: string): RecordSource {
	let ids: string[] = [];
	const known = new Map<string, {number: number; messageId: string; updatedAt: number}>();
	const roles = new Map<string, {role: unknown; isSummary: boolean}>();
	let messageTimes: number[] = [];
	let revert: string | undefined;

	function readSince(time: number): number[] {
		const numbers: number[] = [];
		for (const [id, messageId, updatedAt, createdAt] of database.addresses(sessionId, time)) {
			const earlier = known.get(id);
			if (earlier?.updatedAt === updatedAt) continue;
			const number = earlier?.number ?? ids.push(id);
			known.set(id, {number, messageId, updatedAt});
			numbers.push(number);
			if (!earlier && id === messageId) messageTimes.push(createdAt);
		}
		return numbers;
	}

	function authorOf(messageId: string) {
		const found = roles.get(messageId);
		if (found) return found;
		const {role, summary} = parseFields(database.message(messageId)?.[0] ?? '') ?? {};
		const author = {role, isSummary: summary === true};
		roles.set(messageId, author);
		return author;
	}

	return {
		changes(mustGiveAll) {
			const wasRevert = revert;
			revert = database.revert(sessionId);
			if (!mustGiveAll && revert === wasRevert) {
				const numbers = readSince(messageTimes.at(-LIVE_MESSAGES) ?? 0);
				const hasLostRows = database.rowCount(sessionId) < ids.length;
				if (!hasLostRows) return {numbers, isAll: false};
			}
			ids = [];
			known.clear();
			roles.clear();
			messageTimes = [];
			return {numbers: readSince(0), isAll: true};
		},

		load(number) {
			const id = ids[number - 1] ?? '';
			const messageId = known.get(id)?.messageId ?? '';
			const [text = '{}', created] = (id === messageId ? database.message(id) : database.part(id)) ?? [];
			const data = parseFields(text);
			if (!data) return text;
			const {messageID, partID = messageID} = parseFields(revert ?? '') ?? {};
			const isReverted = number >= (known.get(asText(partID) ?? '')?.number ?? Number.POSITIVE_INFINITY);
			return {
				id,
				created: Number(created),
				...authorOf(messageId),
				isReverted,
				[id === messageId ? 'message' : 'part']: data,
			};
		},
	};
}
