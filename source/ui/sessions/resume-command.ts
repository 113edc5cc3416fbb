import type {TranscriptRef} from '../../model/sessions.js';
import {shellWord} from '../../system/shell-word.js';
import {useCopy} from '../hooks/use-copy-and-edit.js';
import {useScreen} from '../state/screen-state.js';
import {useSessions} from './sessions-state.js';

/** Undefined where no quoting is safe: a terminal acts on a pasted control character before the shell sees it. */
export function resumeCommand(words: readonly string[], sessionId: string, cwd: string): string | undefined {
	if (/\p{Cc}/u.test(sessionId + cwd) || sessionId.startsWith('-')) return undefined;
	const command = [...words, sessionId].map(shellWord).join(' ');
	// Clients look for a session under the folder that they are started in.
	return cwd.startsWith('/') ? `cd ${shellWord(cwd)} && ${command}` : command;
}

export function useCopyResumeCommand(): (session: TranscriptRef, cwd: string) => unknown {
	const copy = useCopy();
	const {say} = useScreen();
	const {clients} = useSessions();
	return ({client, sessionId}, cwd) => {
		const words = clients.find(({name}) => name === client)?.resumeCommand ?? [];
		const command = resumeCommand(words, sessionId, cwd);
		if (command) return copy(command, 'the resume command');
		return say(`This session's id or folder is not safe to paste. Run ${words.join(' ')} and choose it there.`);
	};
}
