/** Runs the Claude Code binary in SIDELIGHT_CLIENT under the script in SIDELIGHT_RIG, which plays the model. */
import {execFile} from 'node:child_process';
import {readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {promisify} from 'node:util';

const {SIDELIGHT_RIG: rig, SIDELIGHT_CLIENT: client} = process.env;

export const hasRealClient = Boolean(rig && client);

/** A reply of the model's that calls one tool. */
export const use = (name, input) => [{type: 'tool_use', name, input}];

const stringsIn = value => (typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn));

/** `newsOf` gives the text that is new in each request of a thread, and `output` what the client printed. */
export async function runClient(project, {args = [], ...replies}, rigOptions) {
	const scenario = join(project.base, 'scenario.json');
	const out = join(project.base, 'out');
	const script = {
		prompt: 'Go.',
		args: ['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash', ...args],
		env: {SIDELIGHT_STATE_DIR: project.env.SIDELIGHT_STATE_DIR},
		...replies,
	};
	writeFileSync(scenario, JSON.stringify(script));
	const options = Object.entries({client, scenario, project: project.root, out, ...rigOptions});
	await promisify(execFile)(process.execPath, [rig, ...options.flatMap(([name, value]) => [`--${name}`, value])]);

	const read = name => readFileSync(join(out, name), 'utf8');
	const requests = read('requests.jsonl').trim().split('\n').map(JSON.parse);
	function newsIn({file}) {
		const {messages} = JSON.parse(read(file));
		const news = messages.slice(messages.findLastIndex(message => message.role === 'assistant') + 1);
		return stringsIn(news).join('\n');
	}
	return {
		newsOf: thread => requests.filter(request => request.thread === thread).map(newsIn),
		output: read('client.out'),
	};
}
