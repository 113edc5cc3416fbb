import {isActive} from '../../transcripts/sessions/layout.js';
import type {AgentNode} from '../../transcripts/sessions/outline.js';
import {colored, dim, type Span} from '../text/line.js';

export const SIGNS = {
	running: colored('green', '●'),
	done: colored('green', '✓'),
	failed: colored('red', '✖'),
	stopped: colored('yellow', '■'),
	unfinished: dim('○'),
} satisfies Record<string, Span>;

export const stateOf = ({ending, writtenAt}: AgentNode): keyof typeof SIGNS =>
	ending ?? (isActive(writtenAt) ? 'running' : 'unfinished');
