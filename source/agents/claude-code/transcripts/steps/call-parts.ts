/** Picks out the parts of a call's input that have a shape of their own: a diff, a to-do list, and all the rest. */
import {structuredPatch} from 'diff';
import type {DiffHunk} from '../../../../model/diffs.js';
import {asCount, asFields, asList, asText, type Fields} from '../../../../system/fields.js';
import {type Call, isEdit} from '../../../../model/steps.js';

/** Past this, a rewrite is shown as all removed and all added, so that no diff takes long. */
const MOST_DIFFERENCES = 400;

const linesIn = (text: string): string[] => (text ? text.replace(/\n$/, '').split('\n') : []);

function compare(before: string, after: string): DiffHunk[] {
	const [old, now] = [linesIn(before), linesIn(after)];
	const [oldText, newText] = [old, now].map(lines => lines.map(line => `${line}\n`).join(''));
	const options = {context: 3, maxEditLength: MOST_DIFFERENCES};
	const found = before && structuredPatch('', '', oldText ?? '', newText ?? '', '', '', options)?.hunks;
	if (found && found.length > 0) return found;
	const lines = [...old.map(line => `-${line}`), ...now.map(line => `+${line}`)];
	return [{oldStart: 1, oldLines: old.length, newStart: 1, newLines: now.length, lines}];
}

const recordedHunk = (hunk: Fields): DiffHunk => ({
	oldStart: asCount(hunk.oldStart),
	oldLines: asCount(hunk.oldLines),
	newStart: asCount(hunk.newStart),
	newLines: asCount(hunk.newLines),
	lines: asList(hunk.lines).filter(line => typeof line === 'string'),
});

/** The patch that the client recorded, else one made from the input, whose line numbers are only known for a Write. */
export function hunksOf(call: Call): {hunks: DiffHunk[]; isNumbered: boolean} | undefined {
	if (!isEdit(call)) return undefined;
	const {input, result} = call;
	const recorded = asList(result?.details.structuredPatch).map(asFields).map(recordedHunk);
	if (recorded.some(hunk => hunk.lines.length > 0)) return {hunks: recorded, isNumbered: true};
	const content = input.content ?? input.new_source;
	if (typeof content === 'string') return {hunks: compare('', content), isNumbered: true};
	const edits = (Array.isArray(input.edits) ? input.edits : [input]).map(asFields);
	if (!edits.every(edit => typeof edit.new_string === 'string')) return undefined;
	const hunks = edits.flatMap(edit => compare(asText(edit.old_string) ?? '', asText(edit.new_string) ?? ''));
	return {hunks, isNumbered: false};
}

export function todosOf({input}: Call): {text: string; status: unknown}[] | undefined {
	if (!Array.isArray(input.todos)) return undefined;
	return input.todos.map(asFields).map(({content, status}) => ({text: asText(content) ?? '', status}));
}

function isLeftOut(call: Call, name: string, value: unknown): boolean {
	if (name === 'command' || name === (asText(call.input.prompt) ? 'prompt' : 'plan')) return !!asText(value);
	if (name === 'todos' || (name === 'edits' && isEdit(call))) return Array.isArray(value);
	if (/^(old_string|new_string|content|new_source)$/.test(name)) return isEdit(call) && typeof value === 'string';
	return value === false && /^(replace_all|run_in_background)$/.test(name);
}

/** The fields that no diff, list, command or prompt shows, as names and text. */
export function otherInput(call: Call): [string, string][] {
	return Object.entries(call.input)
		.filter(([name, value]) => !isLeftOut(call, name, value))
		.map(([name, value]) => [name, typeof value === 'string' ? value : JSON.stringify(value, undefined, 2)]);
}
