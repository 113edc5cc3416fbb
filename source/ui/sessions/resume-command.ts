import {sessionIdOf} from '../../transcripts/sessions/layout.js';
import type {PaneHost} from '../pane.js';

/** A backslash goes outside the quotes as well, because fish reads it as an escape inside them. */
const quoted = (word: string): string =>
	/^[\w./-]+$/.test(word) ? word : `'${word.replace(/['\\]/g, character => `'\\${character}'`)}'`;

/** Undefined where no quoting is safe: a terminal acts on a pasted control character before the shell sees it. */
export function resumeCommand(sessionId: string, cwd: string): string | undefined {
	if (/\p{Cc}/u.test(sessionId + cwd) || sessionId.startsWith('-')) return undefined;
	// The client looks for a session under the folder that it is started in.
	return `${cwd.startsWith('/') ? `cd ${quoted(cwd)} && ` : ''}claude --resume ${quoted(sessionId)}`;
}

export function copyResumeCommand(host: PaneHost, sessionPath: string, cwd: string): void {
	const command = resumeCommand(sessionIdOf(sessionPath), cwd);
	if (command) host.copy(command, 'the resume command');
	else host.say("This session's id or folder is not safe to paste. Run claude --resume and choose it there.");
}
