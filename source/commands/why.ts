import {loadReaders} from '../agents/readers.js';
import {sessionIdsOf} from '../model/agent-id.js';
import {UserError} from '../system/errors.js';
import {printableLine} from '../system/printable.js';
import {age} from '../system/words.js';
import {saidBefore} from '../transcripts/said.js';
import {editLine} from './edit-line.js';
import {print, printJson} from './output.js';
import {type ProjectOption, projectFile, rootOfHistory} from './project.js';
import {withHistory} from './with-history.js';

const quoted = (label: string, text: string | undefined): string[] =>
	text ? ['', label, ...text.split(/\r?\n/).map(line => `  ${line}`.trimEnd())] : [];

export async function run(place: string, options: ProjectOption & {json?: boolean}): Promise<void> {
	// Compilers and editors give a column too.
	const [, name, number] = /^(.+?):(\d{1,9})(?::\d+)?$/s.exec(place) ?? [];
	if (name === undefined)
		throw new UserError({
			cause: `${place} names no line.`,
			nextStep: 'Give a file and a line, such as src/cart.ts:12.',
		});
	const root = rootOfHistory(options);
	const path = projectFile(root, name, options);
	await withHistory(root, async history => {
		const {text = '', edit, prompt} = await history.why({path, line: Number(number)});
		const call = edit?.author.kind === 'agent' ? edit.author : undefined;
		const said = call && (await saidBefore(await loadReaders(root, 'repository'), [call]))[call.toolUseId];
		if (options.json) {
			const time = edit ? new Date(edit.time).toISOString() : null;
			return printJson({
				editId: edit?.id ?? null,
				author: edit?.author ?? null,
				time,
				prompt: prompt ?? null,
				said: said ?? null,
			});
		}
		const writer = edit
			? editLine(edit, `${age(edit.time)} ago`, await history.agentNames(sessionIdsOf([edit])))
			: 'It is older than the history. "git blame" may know.';
		const line = printableLine(`${path}:${number}  ${text.trim()}`);
		print([line, writer, ...quoted('You asked:', prompt), ...quoted('The agent said:', said)].join('\n'));
	});
}
