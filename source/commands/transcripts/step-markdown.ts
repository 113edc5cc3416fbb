/** One step as the paragraphs of a Markdown document. An empty one stands for none. */
import {stripVTControlCharacters} from 'node:util';
import {
	type Call,
	type CallDiff,
	fieldsOfCall,
	type Picture,
	type Step,
	type ToolResult,
} from '../../model/steps.js';
import {formatFile} from '../../model/words/diagnostics.js';
import {describePicture, shortPath, shownText} from '../../model/words/steps.js';
import {fenced, literal, quoted} from './safe-markdown.js';

const pictures = (list: readonly Picture[] = []): string[] =>
	list.map(each => `*${literal(describePicture(each))}*`);

function diffBlock({path, hunks}: CallDiff): string {
	const text = hunks.map(hunk => hunk.lines.join('\n')).join('\n@@\n');
	return text && fenced(path ? `+++ ${path}\n${text}` : text, 'diff');
}

function input(call: Call): string[] {
	const {command, diffs = [], todos = [], prose} = call;
	const fields = fieldsOfCall(call).map(({name, text}) => `${name}: ${text}`);
	return [
		command ? fenced(command, 'sh') : '',
		...diffs.map(diffBlock),
		todos.map(todo => `- [${todo.status === 'done' ? 'x' : ' '}] ${literal(todo.text)}`).join('\n'),
		fields.length > 0 ? fenced(fields.join('\n')) : '',
		prose ? quoted(prose) : '',
	];
}

function result(outcome: ToolResult | undefined): string[] {
	if (!outcome) return ['*No result.*'];
	const text = shownText(outcome);
	return [outcome.isError ? '**Failed:**' : 'Result:', text ? fenced(text) : '', ...pictures(outcome.pictures)];
}

export function stepMarkdown(step: Step, cwd: string): string[] {
	switch (step.kind) {
		case 'prompt':
			return [step.text && quoted(step.text), ...pictures(step.pictures), step.context ? fenced(step.context) : ''];
		case 'reply':
		case 'thinking':
			return [step.text ? quoted(step.text) : '*Redacted.*'];
		case 'call':
			return [...input(step), ...result(step.result)];
		case 'result':
			return result(step.result);
		case 'diagnostics':
			return [fenced(step.files.map(file => formatFile(shortPath(file.uri, cwd), file.diagnostics)).join('\n\n'))];
		case 'notice': {
			const isProse = step.topic === 'summary' || step.topic === 'task';
			return [step.text && (isProse ? quoted(step.text) : fenced(stripVTControlCharacters(step.text)))];
		}
	}
}
