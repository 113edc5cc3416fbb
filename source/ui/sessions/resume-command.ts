import {shellWord} from '../../system/shell-word.js';
import {sessionIdOf} from '../../agents/claude-code/transcripts/sessions/layout.js';
import {useCopy} from '../hooks/use-copy-and-edit.js';
import {useScreen} from '../state/screen-state.js';

/** Undefined where no quoting is safe: a terminal acts on a pasted control character before the shell sees it. */
export function resumeCommand(sessionId: string, cwd: string): string | undefined {
	if (/\p{Cc}/u.test(sessionId + cwd) || sessionId.startsWith('-')) return undefined;
	// The client looks for a session under the folder that it is started in.
	return `${cwd.startsWith('/') ? `cd ${shellWord(cwd)} && ` : ''}claude --resume ${shellWord(sessionId)}`;
}

export function useCopyResumeCommand(): (sessionPath: string, cwd: string) => void {
	const copy = useCopy();
	const {say} = useScreen();
	return (sessionPath, cwd) => {
		const command = resumeCommand(sessionIdOf(sessionPath), cwd);
		if (command) copy(command, 'the resume command');
		else say("This session's id or folder is not safe to paste. Run claude --resume and choose it there.");
	};
}
