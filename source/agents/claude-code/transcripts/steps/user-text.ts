/** Tells a person's prompt from the many other things that the client files as a user message. */
import {stripVTControlCharacters} from 'node:util';
import {notice, type Picture, type Step} from '../../../../model/steps.js';
import type {Fields} from '../../../../system/fields.js';

/** What stands between the first `<name>` and its end tag. */
export function tagged(text: string, name: string): string | undefined {
	const start = text.indexOf(`<${name}>`);
	const end = start < 0 ? -1 : text.indexOf(`</${name}>`, start);
	return end < 0 ? undefined : text.slice(start + name.length + 2, end).trim();
}

const joinTags = (text: string, names: string[], separator: string): string =>
	names
		.map(name => tagged(text, name))
		.filter(Boolean)
		.join(separator);

/** Takes off the notes that the client or an editor puts around what was typed. */
function splitContext(blocks: readonly string[]): {text: string; context: string} {
	const said: string[] = [];
	const context: string[] = [];
	for (let rest of blocks) {
		for (;;) {
			const name = /^\s*<(ide_\w+|system-reminder)>/.exec(rest)?.[1];
			const note = name && tagged(rest, name);
			if (note === undefined) break;
			context.push(note);
			rest = rest.slice(rest.indexOf(`</${name}>`) + `</${name}>`.length).trimStart();
		}
		if (rest) said.push(rest);
	}
	return {text: said.join('\n\n'), context: context.join('\n\n')};
}

const isTaskNotification = (text: string): boolean => text.startsWith('<task-notification>');

function taskNotice(text: string): Step {
	const title = `Task ${tagged(text, 'status') ?? 'news'}`;
	return notice('task', title, joinTags(text, ['summary', 'result'], '\n\n') || text);
}

export function userStep(raw: Fields, blocks: readonly string[], pictures: Picture[]): Step {
	const {text, context} = splitContext(blocks);
	if (raw.isCompactSummary === true) return notice('summary', 'Summary', text);
	if (isTaskNotification(text)) return taskNotice(text);
	const isOnlyContext = text === '' && context !== '' && pictures.length === 0;
	if (raw.isMeta === true || isOnlyContext) return notice('aside', 'Note to the model', blocks.join('\n\n'));
	if (/^\[Request interrupted by user[^\]]*\]\s*$/.test(text)) return notice('interruption', 'Interrupted', text);
	const tag = /^<([a-z-]+)>/.exec(text)?.[1] ?? '';
	if (tag === 'command-name' || tag === 'command-message') {
		const command = joinTags(text, ['command-name', 'command-args'], ' ') || text;
		// A command that the client runs by itself begins with its name, and one that prompts the model does not.
		if (tag === 'command-name') return notice('command', 'Command', command);
		return {kind: 'prompt', origin: 'command', text: command, context, pictures};
	}
	if (tag === 'bash-input') return notice('shell', 'Shell', tagged(text, tag) ?? text);
	const stream = /^(bash|local-command)-std(out|err)$/.exec(tag)?.[1];
	if (stream) {
		const output = stripVTControlCharacters(joinTags(text, [`${stream}-stdout`, `${stream}-stderr`], '\n'));
		return notice(output ? 'output' : 'aside', 'Output', output);
	}
	if (tag === 'local-command-caveat') return notice('aside', 'Note to the model', text);
	return {kind: 'prompt', origin: raw.type === 'user' ? undefined : 'queued', text, context, pictures};
}
