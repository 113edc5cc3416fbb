/** What a tool call would do to a file, by its input alone. */
import type {Version} from '../../history/types.js';
import type {AgentCall} from '../../transcripts/tool-call-types.js';

/** The tools that can change files, as a hook matcher. A subagent's changes belong to its own calls. */
export const WRITING_TOOLS = 'Edit|Write|MultiEdit|NotebookEdit|Bash|PowerShell|mcp__.*';

const isWriting = new RegExp(`^(${WRITING_TOOLS})$`);
export const canWrite = (tool: string): boolean => isWriting.test(tool);

// The client keeps a file's own line endings and byte order mark, whatever the call's text has.
const normal = (text: string): string => text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');

const withCrlf = (text: string): string => text.replace(/\r?\n/g, '\r\n');

/** Gives the ways in which a call's text may stand in the file. */
type Spellings = (text: string) => string[];

function afterReplacing(text: string, input: unknown, spellings: Spellings): string[] {
	const {old_string: old, new_string: fresh, replace_all: everywhere} = (input ?? {}) as Record<string, unknown>;
	if (typeof old !== 'string' || typeof fresh !== 'string') return [];
	if (old === '') return text.trim() === '' ? spellings(fresh) : [];
	const method = everywhere === true ? 'replaceAll' : 'replace';
	// Deleting the text of a whole line takes its line break along.
	return (fresh === '' ? [old, `${old}\n`] : [old])
		.flatMap(spellings)
		.filter(target => text.includes(target))
		.flatMap(target => spellings(fresh).map(replacement => text[method](target, () => replacement)));
}

type Effect = Pick<AgentCall, 'tool' | 'input'>;

function resultsOf({tool, input}: Effect, text: string, spellings: Spellings): string[] {
	if (tool === 'Write') return typeof input.content === 'string' ? spellings(input.content) : [];
	const steps: unknown[] = tool === 'MultiEdit' && Array.isArray(input.edits) ? input.edits : [input];
	let texts = [text];
	for (const step of steps) texts = texts.flatMap(each => afterReplacing(each, step, spellings)).slice(0, 8);
	return texts;
}

/** Whether this Edit, MultiEdit or Write call turns `before` into exactly `after`. */
export function explains(call: Effect, {before, after}: {before: Version; after: Version}): boolean {
	if (after.kind !== 'text') return false;
	if (call.tool !== 'Write' && before.kind !== 'text' && before.kind !== 'absent') return false;
	const old = before.kind === 'text' ? normal(before.text) : '';
	return resultsOf(call, old, text => [normal(text)]).includes(normal(after.text));
}

/** What the file may hold after the call, to the byte. `like` is a version with its line endings and byte order mark. */
export function exactResultsOf(call: Effect, text: string, like: string): string[] {
	const spellings = (each: string) => [...new Set(like.includes('\r\n') ? [withCrlf(each), each] : [each])];
	const mark = like.startsWith('\ufeff') ? '\ufeff' : '';
	return resultsOf(call, text, spellings).map(result => (result.startsWith(mark) ? result : mark + result));
}

/** A quick guess, which only decides what is tried first. */
export const seemsDoneIn = ({input}: Effect, text: string): boolean =>
	typeof input.new_string !== 'string' ||
	text.includes(input.new_string) ||
	text.includes(withCrlf(input.new_string));
