/** Reads the parts of a call out of the input of Claude Code's tools. */
import type {DiffHunk} from '../../../../model/diffs.js';
import type {Call, CallDiff, CallField} from '../../../../model/steps.js';
import {asCount, asFields, asList, asText, type Fields} from '../../../../system/fields.js';
import {hunksBetween} from '../../../../transcripts/call-diffs.js';
import {todosIn} from '../../../../transcripts/simple/call-step.js';

const SUBJECT_FIELDS = [
	'command',
	'description',
	'pattern',
	'query',
	'url',
	'subject',
	'skill',
	'summary',
	'question',
];
const TEXT_OF_EDIT = /^(old_string|new_string|content|new_source)$/;
const OFF_BY_DEFAULT = /^(replace_all|run_in_background)$/;

const recordedHunk = (hunk: Fields): DiffHunk => ({
	oldStart: asCount(hunk.oldStart),
	oldLines: asCount(hunk.oldLines),
	newStart: asCount(hunk.newStart),
	newLines: asCount(hunk.newLines),
	lines: asList(hunk.lines).filter(line => typeof line === 'string'),
});

/** The patch that the client recorded, else one made from the input, whose line numbers are only known for a Write. */
function diffOf(input: Fields, patch: unknown): CallDiff | undefined {
	const recorded = asList(patch).map(asFields).map(recordedHunk);
	if (recorded.some(hunk => hunk.lines.length > 0)) return {hunks: recorded, isNumbered: true};
	const content = input.content ?? input.new_source;
	if (typeof content === 'string') return {hunks: hunksBetween('', content), isNumbered: true};
	const edits = (Array.isArray(input.edits) ? input.edits : [input]).map(asFields);
	if (!edits.every(edit => typeof edit.new_string === 'string')) return undefined;
	const hunks = edits.flatMap(edit => hunksBetween(asText(edit.old_string) ?? '', asText(edit.new_string) ?? ''));
	return {hunks, isNumbered: false};
}

function subjectOf({name, input}: Call): string {
	if (name === 'TaskUpdate') return `#${asText(input.taskId) ?? ''} ${asText(input.status) ?? ''}`;
	const script = name === 'Workflow' ? asText(input.script)?.slice(0, 1000) : undefined;
	const candidates = [
		script && /description: ['"](.*)['"]/.exec(script)?.[1],
		...SUBJECT_FIELDS.map(field => input[field]),
		asFields(asList(input.questions)[0]).question,
		...Object.values(input),
	];
	return asText(candidates.find(asText)) ?? '';
}

/** Whether a field is shown as one of the call's other parts, or says nothing. */
function isLeftOut({tool, input}: Call, name: string, value: unknown): boolean {
	const proseField = asText(input.prompt) ? 'prompt' : 'plan';
	if (name === 'command' || name === proseField) return asText(value) !== undefined;
	if (name === 'todos' || (name === 'edits' && tool === 'edit')) return Array.isArray(value);
	if (TEXT_OF_EDIT.test(name)) return tool === 'edit' && typeof value === 'string';
	return value === false && OFF_BY_DEFAULT.test(name);
}

function otherFields(call: Call): CallField[] {
	const isDescribed = call.tool === 'command' || call.tool === 'subagent';
	return Object.entries(call.input)
		.filter(([name, value]) => !isLeftOut(call, name, value))
		.map(([name, value]) => ({
			name,
			text: typeof value === 'string' ? value : JSON.stringify(value, undefined, 2),
			isDescription: isDescribed && name === 'description',
		}));
}

/** With the parts that its row needs. The index does without, since it sees every call of a file. */
export function withRowParts(call: Call): Call {
	const {tool, name, input} = call;
	const path = asText(input.file_path) ?? asText(input.notebook_path);
	const isAboutFile = path !== undefined && (tool === 'edit' || tool === 'read');
	return {
		...call,
		name: name.replace(/^mcp__/, '').replace('__', ':'),
		subject: isAboutFile ? path : subjectOf(call),
		path,
		command: asText(input.command),
		todos: Array.isArray(input.todos) ? todosIn(input.todos, 'content') : undefined,
	};
}

/** `patch` is what the client recorded beside an edit's result. */
export function withAllParts(call: Call, patch: unknown): Call {
	const {tool, input} = call;
	const diff = tool === 'edit' ? diffOf(input, patch) : undefined;
	const prose = asText(input.prompt) ?? asText(input.plan);
	return {...withRowParts(call), prose, diffs: diff && [diff], fields: otherFields(call)};
}
