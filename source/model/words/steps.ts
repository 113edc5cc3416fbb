/** Steps in words. */
import {byteSize, count} from '../../system/words.js';
import type {Call, Picture, RecordedText, Step, Todo} from '../steps.js';

const LONGEST = 240;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the colour codes of a command's output
const COLOUR_CODES = /\x1b\[[\d;]*m/g;
const LEADING_CD = /^cd (\S+|"[^"]*") && /;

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

function todoProgress(todos: readonly Todo[]): string {
	const done = todos.filter(todo => todo.status === 'done').length;
	const running = todos.find(todo => todo.status === 'running');
	return `${done}/${todos.length} ${running?.text || 'done'}`;
}

function callText({tool, subject, path, command, todos}: Call, cwd: string): string {
	if (tool === 'todos') return todoProgress(todos ?? []);
	if (tool === 'command') return (command ?? '').replace(LEADING_CD, '');
	return shortPath(subject ?? path ?? command ?? '', cwd);
}

const withoutMarkup = (markdown: string): string =>
	oneLine(markdown)
		.replace(/\[([^[\]]+)\]\([^\s)]+\)/g, '$1')
		.replace(/(^| )#{1,6} |\*\*|`+/g, '$1');

/** Says in one line what a step is. */
export function headline(step: Step, cwd: string): Headline {
	switch (step.kind) {
		case 'prompt':
			return {label: 'Prompt', text: oneLine(step.text) || count(step.pictures?.length ?? 0, 'image')};
		case 'reply':
			return {label: 'Reply', text: withoutMarkup(step.text)};
		case 'thinking':
			return {label: 'Thinking', text: withoutMarkup(step.text) || '(redacted)'};
		case 'call':
			return {label: oneLine(step.name), text: oneLine(callText(step, cwd))};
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

export const shownText = ({text, unwrapped}: RecordedText): string =>
	(unwrapped ?? text).trimEnd().replace(COLOUR_CODES, '');
