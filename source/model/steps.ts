/** The steps of a transcript. Invariant: no client's tools or fields are named here. */
import type {Fields} from '../system/fields.js';
import type {LspFileDiagnostics} from './diagnostics.js';
import type {DiffHunk} from './diffs.js';

export interface Picture {
	mimeType: string;
	bytes: number;
}

export interface RecordedText {
	text: string;
	/** The text without what the client wraps round it for the model, if there is any such wrapping. */
	unwrapped?: string;
}

export interface ToolResult extends RecordedText {
	isError: boolean;
	pictures?: Picture[];
	/** When it came, in ms since the epoch. */
	time?: number;
}

/** A `read` whose result has a number and a tab before each line is shown as code. */
export type ToolKind = 'read' | 'edit' | 'command' | 'search' | 'fetch' | 'subagent' | 'todos' | 'other';

export interface CallDiff {
	/** Only where a call changes several files. */
	path?: string;
	hunks: DiffHunk[];
	/** Whether the hunks' line numbers are those of the file. */
	isNumbered: boolean;
}

export interface Todo {
	text: string;
	status: 'done' | 'running' | 'pending';
}

export interface CallField {
	name: string;
	text: string;
	/** Whether it says in words what the call is for. */
	isDescription?: boolean;
}

/** Whichever of its parts a call has are shown, whatever its kind. */
export interface Call {
	kind: 'call';
	id: string;
	tool: ToolKind;
	/** The tool's name. Only a label. */
	name: string;
	/** The arguments as the client recorded them. Outside its folder they are only searched and copied. */
	input: Fields;
	/** What its row says, if that is not the path or the command. */
	subject?: string;
	path?: string;
	command?: string;
	/** Markdown, such as a subagent's prompt or a plan. */
	prose?: string;
	diffs?: CallDiff[];
	todos?: Todo[];
	/** The arguments that none of the parts above shows. The path may be among them. */
	fields?: CallField[];
	result?: ToolResult;
}

export type NoticeTopic =
	| 'compaction'
	| 'summary'
	| 'interruption'
	| 'failure'
	| 'hook'
	/** A command that the client runs by itself. */
	| 'command'
	/** A shell command that the person typed. */
	| 'shell'
	| 'output'
	| 'task'
	| 'unreadable'
	/** The client's bookkeeping, hidden unless all lines are asked for. */
	| 'aside';

export interface Notice extends RecordedText {
	kind: 'notice';
	topic: NoticeTopic;
	title: string;
}

interface PromptStep {
	kind: 'prompt';
	text: string;
	/** Left out if it was typed. A queued prompt came in mid-turn. */
	origin?: 'command' | 'queued';
	/** What the client put in front of the person's words. */
	context?: string;
	pictures?: Picture[];
}

/** One thing that happened, as a person reads it. */
export type Step =
	| PromptStep
	| {kind: 'reply'; text: string}
	| {kind: 'thinking'; text: string}
	| Call
	/** A result is shown alone only where its call is not in the transcript. */
	| {kind: 'result'; id: string; result: ToolResult}
	| {kind: 'diagnostics'; files: LspFileDiagnostics[]}
	| Notice;

export function notice(topic: NoticeTopic, title: string, text = ''): Notice {
	return {kind: 'notice', topic, title, text};
}

export const startsTurn = (step: Step): boolean => step.kind === 'prompt' && step.origin !== 'queued';

export const fieldsOfCall = ({fields, path}: Call): CallField[] =>
	fields ?? (path ? [{name: 'path', text: path}] : []);
