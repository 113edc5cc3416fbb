import {isSessionAlive, sessionsIn} from '../daemon/agent-records.js';
import {projectsOfRepository} from '../daemon/trees.js';
import type {HistoryActions} from '../model/actions.js';
import {agentLabel} from '../model/agent-id.js';
import type {CommentDraft, ReviewComment} from '../model/comments.js';
import {commentPlace} from '../model/words/comments.js';
import {UserError} from '../system/errors.js';
import {printableLine} from '../system/printable.js';
import {inform, print, printJson} from './output.js';
import {type ProjectOption, projectFile, projectRoot} from './project.js';
import {withHistory} from './with-history.js';

interface Options extends ProjectOption {
	session?: string;
	withdraw?: number;
	json?: boolean;
}

const USAGE = 'Write it as: sidelight comment src/cart.ts:7-9 "use the constant"';

const sessionLabel = (sessionId: string): string => printableLine(agentLabel({sessionId, agentId: null}));

const asJson = ({id, path, lines, text, state, isDraft, sessionId, answerEditId}: ReviewComment) => ({
	id,
	path,
	line: lines?.[0] ?? null,
	endLine: lines?.[1] ?? null,
	text,
	state,
	draft: isDraft,
	sessionId,
	answerEditId: answerEditId ?? null,
});

function asText(comment: ReviewComment): string {
	const {id, text, state, isDraft, sessionId, answerEditId} = comment;
	const progress = `${state}${isDraft ? ', not sent' : ''}${answerEditId ? ` by edit #${answerEditId}` : ''}`;
	const heading = [id, printableLine(commentPlace(comment)), progress, sessionLabel(sessionId)].join('  ');
	return [heading, ...text.split('\n')].join('\n    ');
}

function draftOf(root: string, place: string, text: string | undefined, options: Options): CommentDraft {
	const [, file, first, last = first] = /^(.+):(\d{1,9})(?:-(\d{1,9}))?$/s.exec(place) ?? [];
	if (file === undefined)
		throw new UserError({cause: `${place} does not name a file and a line.`, nextStep: USAGE});
	if (text === undefined) throw new UserError({cause: 'The comment has no text.', nextStep: USAGE});
	return {path: projectFile(root, file, options), lines: [Number(first), Number(last)], text};
}

/** The start of an id is enough. */
async function namedSession(history: HistoryActions, root: string, typed: string): Promise<string> {
	const hooked = sessionsIn(projectsOfRepository(root)).map(({id}) => id);
	const editing = (await history.editingSessions()).map(({sessionId}) => sessionId);
	const known = new Set([...hooked, ...editing]);
	const [match, ...others] = known.has(typed) ? [typed] : [...known].filter(id => id.startsWith(typed));
	if (match !== undefined && others.length === 0) return match;
	const cause = match
		? `${typed} could be any of ${[match, ...others].join(', ')}.`
		: `No session ${typed} is known in this project.`;
	throw new UserError({cause, nextStep: '"sidelight status" lists the sessions.'});
}

async function send(history: HistoryActions, root: string, draft: CommentDraft, options: Options): Promise<void> {
	const named = options.session === undefined ? undefined : await namedSession(history, root, options.session);
	const id = await history.addComment({...draft, sessionId: named});
	await history.sendComments([id]);
	const comment = (await history.comments()).find(each => each.id === id);
	if (!comment)
		throw new UserError({cause: `Comment ${id} was withdrawn meanwhile.`, nextStep: 'Send it again.'}, 1);
	if (options.json) printJson(asJson(comment));
	else
		print(`Comment ${id} on ${printableLine(commentPlace(comment))} goes to ${sessionLabel(comment.sessionId)}.`);
	if (!isSessionAlive(comment.sessionId)) {
		const instead = `"sidelight comment --withdraw ${id}" takes it back, and --session chooses another.`;
		inform(`That session has ended or has no hooks, so the comment waits until it runs with them. ${instead}`);
	}
}

async function list(history: HistoryActions, {json}: Options): Promise<void> {
	const comments = await history.comments();
	if (json) printJson(comments.map(asJson));
	else if (comments.length === 0) inform('There are no comments.');
	else print(comments.map(asText).join('\n'));
}

export async function run(place: string | undefined, text: string | undefined, options: Options): Promise<void> {
	const root = projectRoot(options);
	const {withdraw, session} = options;
	if (place !== undefined) {
		if (withdraw !== undefined)
			throw new UserError({cause: '--withdraw takes an id alone.', nextStep: 'Leave out the file and the text.'});
		const draft = draftOf(root, place, text, options);
		return withHistory(root, history => send(history, root, draft, options));
	}
	if (session !== undefined) throw new UserError({cause: '--session is for sending a comment.', nextStep: USAGE});
	if (withdraw === undefined) return withHistory(root, history => list(history, options));
	await withHistory(root, history => history.withdrawComment(withdraw));
	print(`Withdrew comment ${withdraw}.`);
}
