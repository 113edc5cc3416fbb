/** A committed project in which an agent has had three turns while no screen was open. */
import {hookedAgent} from './hooked-agent.js';
import {testProject} from './project.js';
import {committed} from './repository.js';
import {session} from './transcript-lines.js';
import {TSCONFIG} from './tsconfig.js';

const filler = name => Array.from({length: 8}, (_, at) => `export const ${name}${at} = ${at};\n`).join('');

export const RETRY = `export function delay(attempt: number): number {
	const base = 0.3 * 2 ** (attempt - 1);
	return base * 1000;
}

${filler('a')}
export function limit(tries: number): number {
	return Math.min(tries, 2);
}
`;

export const OPTIONS = `export interface Options {
	timeout: number;
}

export function normalise(options: Options): Options {
	return {timeout: options.timeout};
}
`;

export const FILES = {
	'.gitignore': '.claude\n',
	'tsconfig.json': TSCONFIG,
	'src/retry.ts': RETRY,
	'src/options.ts': OPTIONS,
	'README.md': '# Retry\n\nIt tries again.\n',
};

/** It writes the transcript too, with what the agent said before each edit. */
export function talkingAgent(project, options) {
	const agent = hookedAgent(project, options);
	const transcript = session(project, options?.sessionId ?? 'session-1');
	const now = () => ({timestamp: new Date().toISOString()});
	return {
		...agent,
		async turn(prompt, work, reply) {
			transcript.add(transcript.user(prompt, now()));
			await agent.hook('UserPromptSubmit', {prompt});
			await work();
			transcript.add(transcript.reply(reply, now()));
			await agent.hook('Stop', {last_assistant_message: reply});
		},
		async sayAndEdit(said, path, old_string, new_string) {
			transcript.add(transcript.reply(said, now()));
			const {id} = await agent.edit(path, old_string, new_string);
			const input = {file_path: project.path(path), old_string, new_string};
			transcript.add(transcript.call(id, 'Edit', input, now()), transcript.result(id, 'Done.', now()));
		},
	};
}

export async function threeTurns(project = committed(testProject(FILES)), options = {starts: true}) {
	const agent = talkingAgent(project, options);
	const {turn, sayAndEdit} = agent;
	await agent.hook('SessionStart', {source: 'startup'});
	await turn(
		'Add a minimum delay',
		() => sayAndEdit('A floor of 100 ms will do.', 'src/retry.ts', 'base * 1000', 'Math.max(100, base * 1000)'),
		'The delay is now at least 100 ms.',
	);
	await turn(
		'Tidy the options',
		async () => {
			await sayAndEdit(
				'Ten seconds is a fair default.',
				'src/options.ts',
				'options.timeout}',
				'options.timeout || 10}',
			);
			await sayAndEdit('I will raise the limit while I am here.', 'src/retry.ts', 'tries, 2', 'tries, 200');
		},
		'Done. Should timeout accept strings?',
	);
	await turn(
		'Describe it in the README',
		() => sayAndEdit('One sentence is enough.', 'README.md', 'It tries again.', 'It tries again, after a delay.'),
		'The README says so now.',
	);
	return {project, agent};
}
