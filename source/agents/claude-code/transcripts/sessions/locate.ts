/** Finds the files of the sessions with an id. */
import {join} from 'node:path';
import type {TranscriptRef} from '../../../../model/sessions.js';
import {entriesIn} from '../../../../system/folder-names.js';
import {statOf} from '../../../../system/stats.js';
import type {ClaudeHome} from './claude-home.js';
import {refTo, sessionIdOf} from './layout.js';

/** Where a session is in several folders, the copy that was written last; at a tie, the one in the project's. */
export function sessionWithId(home: ClaudeHome, sessionId: string, root: string): TranscriptRef | undefined {
	if (/[/\\]/.test(sessionId)) return undefined;
	let best: {path: string; writtenAt: number} | undefined;
	for (const folder of home.folderGroups(root).flat()) {
		const path = join(folder, `${sessionId}.jsonl`);
		const stats = statOf(path);
		if (!stats?.isFile()) continue;
		const writtenAt = stats.size > 0 ? stats.mtimeMs : 0;
		if (!best || writtenAt > best.writtenAt) best = {path, writtenAt};
	}
	return best && refTo(best.path);
}

export async function sessionsByPrefix(home: ClaudeHome, prefix: string, root: string): Promise<TranscriptRef[]> {
	const names = home.folders().flatMap(folder => entriesIn(folder).map(entry => entry.name));
	const matches = names.filter(name => name.startsWith(prefix) && name.endsWith('.jsonl'));
	const ids = [...new Set(matches.map(sessionIdOf))];
	const found = ids.map(id => sessionWithId(home, id, root)).filter(ref => ref !== undefined);
	if (found.length > 0) return found;
	// A session of which only subagents are left.
	for await (const path of home.sessionsIn(home.folders())) if (sessionIdOf(path) === prefix) return [refTo(path)];
	return [];
}
