/** Writes transcripts of any size with the mix of a real one: mostly short lines, and most of the bytes in results. */
import {session} from '../support/transcript-lines.js';

export const FIRST_STEP = 'Begin the long task';
export const LAST_STEP = 'That was the very last step';
/** It stands once, in a result near the end. */
export const RARE_TEXT = 'quokka';

const code = (lines, seed) =>
	Array.from(
		{length: lines},
		(_, n) => `export const total${seed + n} = items.map(item => item["price"] * ${n});`,
	).join('\n');

function turn(say, root, n) {
	const file_path = `${root}/src/module${n % 97}.ts`;
	const content = code(20 + (n % 60), n);
	const numbered = content.replace(/^/gm, (_, at) => `${at}\t`);
	const [before, after] = [code(4, n), code(4, n + 1)];
	return [
		say.user(`Turn ${n}: make the totals in module ${n % 97} right.`),
		say.assistant([
			{type: 'thinking', thinking: `Turn ${n} needs a look at the module.`, signature: 'A'.repeat(400)},
		]),
		say.call(`toolu_read_${n}`, 'Read', {file_path}),
		say.result(`toolu_read_${n}`, numbered, {toolUseResult: {type: 'text', file: {filePath: file_path, content}}}),
		say.call(`toolu_edit_${n}`, 'Edit', {file_path, old_string: before, new_string: after}),
		say.result(`toolu_edit_${n}`, 'The file has been updated.', {toolUseResult: {originalFile: content}}),
		say.attachment({type: 'hook_success', hookName: 'PostToolUse:Edit', stdout: '', exitCode: 0}),
		say.call(`toolu_bash_${n}`, 'Bash', {command: `npm test -- module${n % 97}`, description: 'Run the tests'}),
		say.result(`toolu_bash_${n}`, 'ok: a test passed ✓\n'.repeat(n % 40), {isError: n % 11 === 0}),
		say.reply(`## Turn ${n}\n\nThe totals are **right** now:\n\n\`\`\`ts\n${after}\n\`\`\``),
	];
}

/** Adds a session of about `bytes` to a scratch project, and returns it as `session` does. */
export function writeLargeTranscript(project, id, bytes, options) {
	const say = session(project, id, options);
	say.add(say.user(FIRST_STEP));
	for (let [written, n] = [0, 0]; written < bytes; ) {
		let batch = '';
		while (batch.length < Math.min(4_000_000, bytes - written)) {
			for (const line of turn(say, project.root, n++)) batch += `${JSON.stringify(line)}\n`;
		}
		say.write(batch);
		written += Buffer.byteLength(batch);
	}
	say.add(
		say.call('toolu_last', 'Bash', {command: 'true'}),
		say.result('toolu_last', RARE_TEXT),
		say.reply(LAST_STEP),
	);
	return say;
}
