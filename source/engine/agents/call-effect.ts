/** What a tool call would do to a file, by its input alone. */
import type {Version} from '../../history/types.js';
import type {AgentCall} from '../../transcripts/tool-call-types.js';

/** The tools that can change files, as a hook matcher. A subagent's changes belong to its own calls. */
export const WRITING_TOOLS = 'Edit|Write|MultiEdit|NotebookEdit|Bash|PowerShell|mcp__.*';

const isWriting = new RegExp(`^(${WRITING_TOOLS})$`);
export const canWrite = (tool: string): boolean => isWriting.test(tool);

// The client keeps a file's own line endings and byte order mark, whatever the call's text has.
const normal = (text: string): string => text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');

function afterReplacing(text: string, input: unknown): string[] {
	const {old_string: old, new_string: fresh, replace_all: everywhere} = (input ?? {}) as Record<string, unknown>;
	if (typeof old !== 'string' || typeof fresh !== 'string') return [];
	if (old === '') return text.trim() === '' ? [normal(fresh)] : [];
	// Deleting the text of a whole line takes its line break along.
	return (fresh === '' ? [normal(old), `${normal(old)}\n`] : [normal(old)])
		.filter(target => text.includes(target))
		.map(target => text[everywhere === true ? 'replaceAll' : 'replace'](target, () => normal(fresh)));
}

/** Whether this Edit, MultiEdit or Write call turns `before` into exactly `after`. */
export function explains({tool, input}: AgentCall, {before, after}: {before: Version; after: Version}): boolean {
	if (after.kind !== 'text') return false;
	if (tool === 'Write') return typeof input.content === 'string' && normal(input.content) === normal(after.text);
	if (before.kind !== 'text' && before.kind !== 'absent') return false;
	const steps: unknown[] = tool === 'MultiEdit' && Array.isArray(input.edits) ? input.edits : [input];
	let texts = [before.kind === 'text' ? normal(before.text) : ''];
	for (const step of steps) texts = texts.flatMap(text => afterReplacing(text, step)).slice(-8);
	return texts.includes(normal(after.text));
}
