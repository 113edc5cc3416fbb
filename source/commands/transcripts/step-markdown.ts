/** One step as the paragraphs of a Markdown document. */
import {stripVTControlCharacters} from 'node:util';
import {formatFile} from '../../model/words/diagnostics.js';
import {asText} from '../../system/fields.js';
import {hunksOf, otherInput, todosOf} from '../../agents/claude-code/transcripts/steps/call-parts.js';
import {describePicture, shortPath} from '../../model/words/steps.js';
import {resultText} from '../../agents/claude-code/transcripts/steps/result-text.js';
import type {Call, Picture, Step, ToolResult} from '../../model/steps.js';
import {fenced, literal, quoted} from './safe-markdown.js';

const pictures = (list: readonly Picture[]): string[] => list.map(each => `*${literal(describePicture(each))}*`);

function input(call: Call): string[] {
	const hunks = hunksOf(call);
	const todos = todosOf(call);
	const [command, prose] = [asText(call.input.command), asText(call.input.prompt) ?? asText(call.input.plan)];
	const shown = hunks?.hunks.map(hunk => hunk.lines.join('\n')).join('\n@@\n');
	const rest = otherInput(call);
	return [
		command && fenced(command, 'sh'),
		shown && fenced(shown, 'diff'),
		todos?.map(todo => `- [${todo.status === 'completed' ? 'x' : ' '}] ${literal(todo.text)}`).join('\n'),
		rest.length > 0 && fenced(rest.map(([name, value]) => `${name}: ${value}`).join('\n')),
		prose && quoted(prose),
	].filter(each => typeof each === 'string');
}

function result(outcome: ToolResult | undefined): string[] {
	if (!outcome) return ['*No result.*'];
	const text = resultText(outcome);
	return [outcome.isError ? '**Failed:**' : 'Result:', text ? fenced(text) : '', ...pictures(outcome.pictures)];
}

export function stepMarkdown(step: Step, cwd: string): string[] {
	switch (step.kind) {
		case 'prompt':
			return [step.text && quoted(step.text), ...pictures(step.pictures), step.context && fenced(step.context)];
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
