import type {LspFileDiagnostics} from './diagnostics.js';
import type {Fields} from '../system/fields.js';

export interface Picture {
	mimeType: string;
	bytes: number;
}

export interface ToolResult {
	text: string;
	pictures: Picture[];
	isError: boolean;
	/** What the client kept beside the text, such as an edit's patch. Often empty. */
	details: Fields;
}

export type NoticeTopic =
	| 'compaction'
	| 'summary'
	| 'interruption'
	| 'failure'
	| 'hook'
	| 'command'
	| 'output'
	| 'task'
	| 'unreadable'
	/** The client's bookkeeping, hidden unless all lines are asked for. */
	| 'aside';

export type Call = {kind: 'call'; id: string; name: string; input: Fields; result?: ToolResult};
export type Notice = {kind: 'notice'; topic: NoticeTopic; title: string; text: string};

/** One thing that happened, as a person reads it. */
export type Step =
	/** `context` is what the client put in front of the person's words. A queued prompt came in mid-turn. */
	| {kind: 'prompt'; origin: 'typed' | 'command' | 'queued'; text: string; context: string; pictures: Picture[]}
	| {kind: 'reply'; text: string}
	| {kind: 'thinking'; text: string}
	| Call
	/** It stands alone only where its call is not in the transcript. */
	| {kind: 'result'; id: string; result: ToolResult}
	| {kind: 'diagnostics'; files: LspFileDiagnostics[]}
	| Notice;

export function notice(topic: NoticeTopic, title: string, text = ''): Notice {
	return {kind: 'notice', topic, title, text};
}

export const startsTurn = (step: Step): boolean => step.kind === 'prompt' && step.origin !== 'queued';

export const isEdit = ({name}: Call): boolean => /^(Edit|MultiEdit|Write|NotebookEdit)$/.test(name);
