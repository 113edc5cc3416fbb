/** Reads sessions' titles and subagents' descriptions: at first from the ends of a file, then from what is added to it. */
import QuickLRU from 'quick-lru';
import {asText} from '../base/fields.js';
import {statOf} from '../base/stats.js';
import {ignoreSystemError} from '../base/trouble.js';
import {Follower} from './files/follower.js';
import {fieldsOf} from './files/lines.js';
import {yieldIfDue} from './files/pace.js';
import {ClaudeHome} from './sessions/claude-home.js';
import {readEnds, type SessionFacts} from './sessions/facts.js';
import {sessionPathOf} from './sessions/locate.js';
import {oneLine} from './steps/headline.js';

const MOST_FOLLOWED_SESSIONS = 50;

type NamedAgent = [agent: {sessionId: string; agentId: string | null}, name: string];
type FollowedSession = {facts?: SessionFacts; follower: Follower};

/** The reader gives no names if the session's transcript cannot be read. */
export function agentNameReader(claudeDir: string, root: string): (sessionId: string) => Promise<NamedAgent[]> {
	const home = new ClaudeHome(claudeDir);
	const sessions = new QuickLRU<string, FollowedSession>({maxSize: MOST_FOLLOWED_SESSIONS});

	async function factsOf(path: string): Promise<SessionFacts | undefined> {
		let session = sessions.get(path);
		if (!session?.facts?.hasTitle || session.follower.isStale()) {
			const size = statOf(path)?.size ?? 0;
			session = {facts: readEnds(path, size, () => true), follower: new Follower(path, size)};
			sessions.set(path, session);
		}
		const {facts, follower} = session;
		for (let lines = follower.next(); lines; lines = follower.next()) {
			for (const line of lines) {
				const mayName = !facts?.hasPrompt || line.bytes?.includes('-title"') || line.bytes?.includes('"summary"');
				const raw = mayName ? fieldsOf(line) : undefined;
				if (raw) facts?.take(raw);
			}
			await yieldIfDue();
		}
		return facts;
	}

	return async sessionId => {
		await yieldIfDue();
		const path = sessionPathOf(home, sessionId, root);
		if (!path) return [];
		try {
			const facts = await factsOf(path);
			const names: NamedAgent[] = facts?.hasTitle ? [[{sessionId, agentId: null}, facts.title]] : [];
			for (const {agentId, meta} of home.nestedAgentsOf(path)) {
				const description = asText(meta?.description) ?? asText(meta?.name);
				if (description) names.push([{sessionId, agentId}, oneLine(description)]);
			}
			return names;
		} catch (error) {
			return ignoreSystemError(error) ?? [];
		}
	};
}
