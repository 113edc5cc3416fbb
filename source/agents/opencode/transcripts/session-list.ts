import {statOf} from '../../../system/stats.js';
import type {Listing} from '../../../transcripts/simple/listing.js';
import type {OpencodeDatabase, SessionRecord} from './database.js';

/** A prompt sets its session's time, so only those this near to the newest can be at work. */
const LIVE_MS = 24 * 3_600_000;
const PLACEHOLDER_TITLE = /^(New|Child) session - \d{4}-/;

/** Lists the sessions. After a change it asks only for those that can have changed. */
export function sessionLister(database: OpencodeDatabase): (changed?: ReadonlySet<string>) => Listing[] {
	const known = new Map<string, {record: SessionRecord; listing?: Listing}>();
	let newest = 0;

	function rootOf(record: SessionRecord): string {
		const passed = new Set<SessionRecord>();
		let top = record;
		while (top.parent_id && !passed.has(top)) {
			passed.add(top);
			const parent = known.get(top.parent_id);
			if (!parent) return top.parent_id;
			top = parent.record;
		}
		return top.id;
	}

	function listingOf(record: SessionRecord): Listing {
		const {id, parent_id, directory, title, time_updated} = record;
		const sessionId = rootOf(record);
		const isLive = time_updated >= newest - LIVE_MS;
		return {
			sessionId,
			path: database.path,
			cwd: directory ?? '',
			title: PLACEHOLDER_TITLE.test(title) ? undefined : title,
			writtenAt: Math.max(time_updated, isLive ? database.lastWritten(id) : 0),
			agent: parent_id ? {agentId: id, parentAgentId: parent_id === sessionId ? null : parent_id} : undefined,
		};
	}

	function read(updatedSince: number): void {
		if (updatedSince === 0) known.clear();
		for (const record of database.sessions(updatedSince)) {
			known.set(record.id, {record});
			newest = Math.max(newest, record.time_updated);
		}
	}

	return changed => {
		if (!statOf(database.path)) return [];
		if (changed) read(Math.max(0, newest - LIVE_MS));
		if (!changed || database.sessionCount() !== known.size) read(0);
		return [...known.values()].map(session => {
			session.listing ??= listingOf(session.record);
			return session.listing;
		});
	};
}
