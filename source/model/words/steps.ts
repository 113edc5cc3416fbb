/** Says in one line what a step is. */

import {asFields, asList, asText} from '../../system/fields.js';
import {byteSize, count} from '../../system/words.js';
import {type Call, isEdit, type Picture, type Step} from '../steps.js';

const LONGEST = 240;
const HEADLINE_FIELDS = [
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

export interface Headline {
	label: string;
	text: string;
}

export function oneLine(text: string, longest = LONGEST): string {
	const whole = text.trim();
	const start = whole.slice(0, longest * 4).replace(/\s+/g, ' ');
	if (start.length <= longest && whole.length <= longest * 4) return start.toWellFormed();
	return `${start.slice(0, longest - 1).replace(/[\ud800-\udbff]$/, '')}…`.toWellFormed();
}

/** A path as seen from the session's folder, on whatever system it was written. */
export const shortPath = (path: string, cwd: string): string =>
	cwd && path.startsWith(cwd) && /[/\\]/.test(path.charAt(cwd.length)) ? path.slice(cwd.length + 1) : path;

export const fileOf = ({input}: Call): string | undefined => asText(input.file_path) ?? asText(input.notebook_path);

function todoProgress(todos: unknown[]): string {
	const items = todos.map(asFields);
	const done = items.filter(item => item.status === 'completed').length;
	return `${done}/${items.length} ${asText(items.find(item => item.status === 'in_progress')?.content) ?? 'done'}`;
}

const toolLabel = ({name}: Call): string => name.replace(/^mcp__/, '').replace('__', ':');

function callText(call: Call, cwd: string): string {
	const {name, input} = call;
	const file = fileOf(call);
	if (file && (isEdit(call) || name === 'Read')) return shortPath(file, cwd);
	if (name === 'TodoWrite') return todoProgress(asList(input.todos));
	if (name === 'TaskUpdate') return `#${asText(input.taskId) ?? ''} ${asText(input.status) ?? ''}`;
	if (name === 'Bash') return (asText(input.command) ?? '').replace(/^cd (\S+|"[^"]*") && /, '');
	const candidates = [
		name === 'Workflow' && /description: ['"](.*)['"]/.exec(asText(input.script)?.slice(0, 1000) ?? '')?.[1],
		...HEADLINE_FIELDS.map(field => input[field]),
		asFields(asList(input.questions)[0]).question,
		Object.values(input).find(asText),
	];
	return shortPath(asText(candidates.find(asText)) ?? '', cwd);
}

const withoutMarkup = (markdown: string): string =>
	oneLine(markdown)
		.replace(/\[([^[\]]+)\]\([^\s)]+\)/g, '$1')
		.replace(/(^| )#{1,6} |\*\*|`+/g, '$1');

export function headline(step: Step, cwd: string): Headline {
	switch (step.kind) {
		case 'prompt':
			return {label: 'Prompt', text: oneLine(step.text) || count(step.pictures.length, 'image')};
		case 'reply':
			return {label: 'Reply', text: withoutMarkup(step.text)};
		case 'thinking':
			return {label: 'Thinking', text: withoutMarkup(step.text) || '(redacted)'};
		case 'call':
			return {label: oneLine(toolLabel(step)), text: oneLine(callText(step, cwd))};
		case 'result':
			return {label: 'Result', text: oneLine(step.result.text)};
		case 'diagnostics': {
			const total = step.files.reduce((sum, file) => sum + file.diagnostics.length, 0);
			const paths = step.files.map(file => shortPath(file.uri, cwd)).join(', ');
			return {label: 'Diagnostics', text: oneLine(`${total} in ${paths}`)};
		}
		case 'notice': {
			const text = step.topic === 'interruption' ? '' : step.text.replace(/^<new-diagnostics>.*/, '');
			return {label: oneLine(step.title), text: oneLine(text)};
		}
	}
}

export const describePicture = ({mimeType, bytes}: Picture): string => `Image, ${mimeType}, ${byteSize(bytes)}`;
