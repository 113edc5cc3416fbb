/** Claude Code's transcripts: appended files of JSON lines, of any size. Each shortcut reads only what it must. */

import type {TranscriptRef} from '../../../model/sessions.js';
import {isSystemError, UserError} from '../../../system/errors.js';
import {whyUnreadable} from '../../../transcripts/read-errors.js';
import type {ReaderScope, TranscriptReader} from '../../../transcripts/reader.js';
import {claudeDir} from '../home.js';
import {writingCallOf} from '../tools.js';
import {agentNameReader} from './agent-names.js';
import {exportMessages} from './export-messages.js';
import {findCallIn} from './find-call.js';
import {followAgentCalls} from './follow-calls.js';
import {IndexCache} from './indexing/index-cache.js';
import {activeSessionIds, turnStarts} from './latest-turn.js';
import {openTranscript} from './open-transcript.js';
import {promptReader} from './prompts.js';
import {searchFile} from './search-file.js';
import {ClaudeHome} from './sessions/claude-home.js';
import {SessionFinder} from './sessions/entries.js';
import {refTo} from './sessions/layout.js';
import {LiveSessions} from './sessions/live-sessions.js';
import {sessionsByPrefix, sessionWithId} from './sessions/locate.js';
import {needsScan} from './sessions/needs-scan.js';
import {outlineSession} from './sessions/outline.js';
import {agentIdOf} from './sidecars.js';
import {subagentOrigin} from './subagent-origin.js';

const failureAt = (ref: TranscriptRef, error: unknown): unknown =>
	isSystemError(error) ? new UserError(whyUnreadable(ref.transcriptKey, error)) : error;

export function claudeReader(scope: ReaderScope): TranscriptReader {
	const home = new ClaudeHome(claudeDir());
	const finder = new SessionFinder(home, scope);
	const live = new LiveSessions(finder);
	const indexes = new IndexCache();
	return {
		resumeCommand: ['claude', '--resume'],
		place: home.projects,
		sessions: isAll => live.list(isAll),
		session: (path, isAll) => live.entry(path, isAll),
		outline: (session, isUnwanted) => outlineSession(home, indexes, session.sessionKey, isUnwanted),
		open: (ref, onChange) => openTranscript(indexes, ref, onChange && live.follow(ref.transcriptKey, onChange)),
		watch: onChange => live.watch(onChange),
		writingCallOf,

		byId: async sessionId => sessionWithId(home, sessionId, scope.root),
		byPrefix: prefix => sessionsByPrefix(home, prefix, scope.root),
		async byPath(path) {
			const agentId = agentIdOf(path);
			return agentId ? refTo(home.sessionOf(path), path, agentId) : refTo(path);
		},
		async subagentRefs({sessionKey}) {
			const sidecars = await home.agentsOf(sessionKey);
			return sidecars.map(({jsonlPath, agentId}) => refTo(sessionKey, jsonlPath, agentId));
		},
		async overview(entry) {
			if (!(await needsScan(home, entry))) return {title: entry.title, agents: []};
			// Each session is asked for once, so no index is worth keeping.
			return outlineSession(home, new IndexCache(), entry.path);
		},
		findCall: (ref, toolUseId) => findCallIn(indexes, ref, toolUseId),
		async *search(ref, matcher) {
			try {
				yield* searchFile(ref, matcher);
			} catch (error) {
				throw failureAt(ref, error);
			}
		},
		messages: (ref, write) =>
			exportMessages(indexes, ref, write).catch(error => Promise.reject(failureAt(ref, error))),
		activeSessionIds: () => activeSessionIds(finder),
		follow: (since, listener) => followAgentCalls(home, scope, since, listener),
		names: agentNameReader(home),
		prompts: promptReader(),
		turnStarts,
		subagentOrigin: (session, agentId) => subagentOrigin(home, session, agentId),
	};
}
