import {parseFields} from '../../../system/fields.js';
import type {RecordSource} from '../../../transcripts/simple/changing-records.js';
import type {OpencodeDatabase} from './database.js';

/** A row is stamped a moment before it is committed, so an older stamp can come after a newer one. */
const OVERLAP_MS = 2000;

/** One session's messages and parts, numbered in their order. A part comes with the role of its message. */
export function sessionRecords(database: OpencodeDatabase, sessionId: string): RecordSource {
	let ids: string[] = [];
	const known = new Map<string, {number: number; messageId: string; updatedAt: number}>();
	const roles = new Map<string, {role: unknown; isSummary: boolean}>();
	let latest = 0;
	let revert: string | null = null;

	function readSince(time: number): number[] {
		const numbers: number[] = [];
		for (const [id, messageId, updatedAt] of database.addresses(sessionId, time)) {
			const earlier = known.get(id);
			if (earlier?.updatedAt === updatedAt) continue;
			const number = earlier?.number ?? ids.push(id);
			known.set(id, {number, messageId, updatedAt});
			numbers.push(number);
			latest = Math.max(latest, updatedAt);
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
			const extent = database.extent(sessionId);
			if (!mustGiveAll && extent.revert === revert) {
				const numbers = readSince(latest - OVERLAP_MS);
				const hasLostRows = database.extent(sessionId).count < ids.length;
				if (!hasLostRows) return {numbers, isAll: false};
			}
			ids = [];
			known.clear();
			roles.clear();
			revert = extent.revert;
			return {numbers: readSince(0), isAll: true};
		},

		load(number) {
			const id = ids[number - 1] ?? '';
			const messageId = known.get(id)?.messageId ?? '';
			const [text = '{}', created] = (id === messageId ? database.message(id) : database.part(id)) ?? [];
			const data = parseFields(text);
			if (!data) return text;
			const {messageID, partID = messageID} = parseFields(revert ?? '') ?? {};
			const isReverted = number >= (known.get(String(partID))?.number ?? Number.POSITIVE_INFINITY);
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
