import {describeError, isSystemError, UserError} from '../system/errors.js';
import {printableLine} from '../system/printable.js';
import {unreadable} from '../transcripts/indexing/indexed-file.js';
import {Matcher} from '../transcripts/matcher.js';
import {searchFile} from '../agents/claude-code/transcripts/search-file.js';
import {sessionRef, sidecarRefs} from '../agents/claude-code/transcripts/sessions/locate.js';
import {oneLine} from '../model/words/steps.js';
import {inform, toJson} from './output.js';
import {projectSessions, type SessionOptions} from './transcripts/project-sessions.js';
import {flushOutput, writeOutput} from './transcripts/streamed-output.js';

const LONGEST_TEXT = 10_000;

interface Hit {
	sessionId: string;
	agentId: string | null;
	line: number;
	snippet: string;
}

function asText(hit: Hit, previous: Hit | undefined, title: string): string {
	const isSameAgent = hit.sessionId === previous?.sessionId && hit.agentId === previous.agentId;
	const heading = `${hit.sessionId}${hit.agentId ? ` --agent ${hit.agentId}` : ''}  ${oneLine(title, 80)}`;
	const start = isSameAgent ? '' : `${previous ? '\n' : ''}${printableLine(heading)}\n`;
	return `${start}${String(hit.line).padStart(6)}  ${printableLine(hit.snippet)}\n`;
}

export async function run(text: string, options: SessionOptions): Promise<void> {
	if (!text || text.length > LONGEST_TEXT) {
		const fault = text ? 'over 10,000 characters long' : 'empty';
		throw new UserError({cause: `The text to search for is ${fault}.`, nextStep: 'Give a word or a phrase.'});
	}
	const matcher = new Matcher(text);
	const {home, entries} = await projectSessions(options);
	let previous: Hit | undefined;
	if (options.json) await writeOutput('[');
	for (const session of entries) {
		const own = session.hasMessages ? [sessionRef(session.path)] : [];
		for (const {path, agentId} of [...own, ...(await sidecarRefs(home, session.path))]) {
			try {
				for (const {line, snippet, inlineId} of searchFile(path, matcher, agentId !== null)) {
					const hit = {sessionId: session.id, agentId: agentId ?? inlineId, line, snippet};
					if (options.json) await writeOutput((previous ? ',' : '') + toJson(hit));
					else await writeOutput(asText(hit, previous, session.title));
					previous = hit;
				}
			} catch (error) {
				if (!isSystemError(error)) throw error;
				inform(describeError(unreadable(path, error)));
			}
			await flushOutput();
		}
	}
	if (options.json) await writeOutput(']\n');
	await flushOutput();
	if (!previous && !options.json && entries.length > 0) {
		inform(`Nothing matches.${options.all ? '' : " Add --all to search every project's sessions."}`);
	}
}
