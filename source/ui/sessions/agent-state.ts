import type {SessionState} from '../../model/repository.js';
import {isActive, type Subagent} from '../../model/sessions.js';
import {colored, dim, plain, type Span} from '../text/line.js';

export const SIGNS = {
	running: colored('green', '●'),
	done: colored('green', '✓'),
	failed: colored('red', '✖'),
	stopped: colored('yellow', '■'),
	unfinished: dim('○'),
} satisfies Record<string, Span>;

export const SESSION_SIGNS: Record<SessionState, Span> = {
	working: SIGNS.running,
	waiting: {...colored('yellow', '!'), bold: true},
	// A ✓ would read as the turn's verdict.
	done: plain('○'),
	ended: plain(' '),
};

export const subagentState = ({ending, writtenAt}: Subagent): keyof typeof SIGNS =>
	ending ?? (isActive(writtenAt) ? 'running' : 'unfinished');
