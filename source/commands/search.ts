import {oneLine} from '../model/words/steps.js';
import {describeError, UserError} from '../system/errors.js';
import {printableLine} from '../system/printable.js';
import {Matcher} from '../transcripts/matcher.js';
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
	const sessions = await projectSessions(options);
	let previous: Hit | undefined;
	if (options.json) await writeOutput('[');
	for (const {reader, entry} of sessions) {
		const own = entry.hasMessages ? [entry] : [];
		for (const ref of [...own, ...(await reader.subagentRefs(entry))]) {
			try {
				for await (const {agentId, line, snippet} of reader.search(ref, matcher)) {
					const hit = {sessionId: entry.sessionId, agentId, line, snippet};
					if (options.json) await writeOutput((previous ? ',' : '') + toJson(hit));
					else await writeOutput(asText(hit, previous, entry.title));
					previous = hit;
				}
			} catch (error) {
				if (!(error instanceof UserError)) throw error;
				inform(describeError(error.details));
			}
			await flushOutput();
		}
	}
	if (options.json) await writeOutput(']\n');
	await flushOutput();
	if (!previous && !options.json && sessions.length > 0) {
		inform(`Nothing matches.${options.all ? '' : " Add --all to search every project's sessions."}`);
	}
}
