/** What a client makes of one line or record. Invariant: that depends on no other record, so any can be read alone. */
import type {AgentEnding, Tokens} from '../../model/sessions.js';
import type {Step} from '../../model/steps.js';
import type {Fields} from '../../system/fields.js';
import type {AgentCall} from '../tool-call-types.js';

export interface RecordedStep {
	/** A `result` is joined to the earlier call with its id. */
	step: Step;
	/** A later step with the same key takes this one's place. A call's key is its id. */
	key?: string;
	/** For a call or a result: what `writingCallOf` is to be given that the step lacks, or has in another form. */
	asCalled?: Partial<AgentCall>;
	/** For a call or a result: whether it was refused, and so never ran. */
	isDeclined?: boolean;
}

/** What is known of a call that starts a subagent. Later records add to it. */
export interface SubagentCall {
	toolUseId: string;
	agentId?: string;
	agentType?: string;
	description?: string;
	/** Stands in for the id, until that is recorded. */
	prompt?: string;
	ending?: AgentEnding;
}

/** The rows so far, from 0. A row is a step or a hidden record. */
export interface EarlierRows {
	readonly length: number;
	/** The first row that the latest record has added. */
	readonly firstOfRecord: number;
	/** Has `rowOf` give that row for this key, unless it gives another already. */
	label(key: string): void;
	rowOf(key: string): number | undefined;
	is(row: number, mark: 'hidden' | 'prompt' | 'call' | 'abandoned'): boolean;
	hide(row: number): void;
	/** Marks that row and all after it as left behind by a rewind. */
	abandonFrom(row: number): void;
}

/** Each holds until a later record names another. */
export interface TranscriptFacts {
	title?: string;
	model?: string;
	branch?: string;
	/** Null when the agent goes back to work. */
	ending?: AgentEnding | null;
}

export interface RecordSteps {
	/** None for the client's bookkeeping. */
	steps: RecordedStep[];
	/** In ms since the epoch. */
	time: number;
	/** Counted once for each id. */
	usage?: {id: string; tokens: Tokens};
	facts?: TranscriptFacts;
	subagents?: SubagentCall[];
	/** For a record that changes what earlier ones mean. It is called once the record's own rows are there. */
	amend?(rows: EarlierRows): void;
}

export type StepsOf = (record: Fields) => RecordSteps;

/** 0 if it is no time. */
export const timestampOf = (value: unknown): number => (typeof value === 'string' && Date.parse(value)) || 0;

/** Without the fields that are undefined, so that it can be laid over what is known. */
export const stated = <Value extends object>(value: Value): Value =>
	Object.fromEntries(Object.entries(value).filter(([, each]) => each !== undefined)) as Value;
