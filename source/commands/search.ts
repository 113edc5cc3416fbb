import {printableLine} from '../base/printable.js';
import {describeTrouble, isSystemError, TroubleError} from '../base/trouble.js';
import {unreadable} from '../transcripts/indexing/transcript.js';
import {Matcher} from '../transcripts/search/matcher.js';
import {searchFile} from '../transcripts/search/search-file.js';
import type {ClaudeHome} from '../transcripts/sessions/claude-home.js';
import type {SessionEntry} from '../transcripts/sessions/entries.js';
import {oneLine} from '../transcripts/steps/headline.js';
import {inform, toJson} from './output.js';
import {projectSessions, type SessionOptions} from './transcripts/project-sessions.js';
import {StreamedOutput} from './transcripts/streamed-output.js';

const LONGEST_TEXT = 10_000;

interface Hit {
	sessionId: string;
	agentId: string | null;
	line: number;
	snippet: string;
}

async function filesOf(home: ClaudeHome, session: SessionEntry): Promise<{path: string; agentId: string | null}[]> {
	const agents = (await home.agentsOf(session.path)).map(({jsonlPath, agentId}) => ({path: jsonlPath, agentId}));
	return session.hasMessages ? [{path: session.path, agentId: null}, ...agents] : agents;
}

function asText(hit: Hit, previous: Hit | undefined, title: string): string {
	const isSameAgent = hit.sessionId === previous?.sessionId && hit.agentId === previous.agentId;
	const heading = `${hit.sessionId}${hit.agentId ? ` --agent ${hit.agentId}` : ''}  ${oneLine(title, 80)}`;
	const start = isSameAgent ? '' : `${previous ? '\n' : ''}${printableLine(heading)}\n`;
	return `${start}${String(hit.line).padStart(6)}  ${printableLine(hit.snippet)}\n`;
}

export async function run(text: string, options: SessionOptions): Promise<number> {
	if (!text || text.length > LONGEST_TEXT) {
		const cause = text
			? 'The text to search for is over 10,000 characters long.'
			: 'The text to search for is empty.';
		throw new TroubleError({cause, nextStep: 'Give a word or a phrase.'});
	}
	const matcher = new Matcher(text);
	const {home, entries} = await projectSessions(options);
	const output = new StreamedOutput();
	let previous: Hit | undefined;
	if (options.json) await output.write('[');
	for (const session of entries) {
		for (const {path, agentId} of await filesOf(home, session)) {
			try {
				for (const {line, snippet, inlineId} of searchFile(path, matcher, agentId !== null)) {
					const hit = {sessionId: session.id, agentId: agentId ?? inlineId, line, snippet};
					await output.write(
						options.json ? (previous ? ',' : '') + toJson(hit) : asText(hit, previous, session.title),
					);
					previous = hit;
				}
			} catch (error) {
				if (!isSystemError(error)) throw error;
				inform(describeTrouble(unreadable(path, error)));
			}
			await output.flush();
		}
	}
	if (options.json) await output.write(']\n');
	await output.flush();
	if (!previous && !options.json && entries.length > 0) {
		inform(`Nothing matches.${options.all ? '' : " Add --all to search every project's sessions."}`);
	}
	return 0;
}
