/** Runs the Claude Code binary in SIDELIGHT_CLIENT under the script in SIDELIGHT_RIG, which plays the model. */
import {execFile} from 'node:child_process';
import {mkdirSync, readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {promisify} from 'node:util';
import {shellWord} from '../../source/system/shell-word.js';
import {openTerminal} from './terminal.js';

const {SIDELIGHT_RIG: rig, SIDELIGHT_CLIENT: client} = process.env;

export const hasRealClient = Boolean(rig && client);

/** A reply of the model's that calls one tool. */
export const use = (name, input) => [{type: 'tool_use', name, input}];

const stringsIn = value => (typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn));

/** Gives the arguments that start the rig, and the ways to read what it records. */
export function prepareRig(project, {args = [], ...replies}, rigOptions) {
	const agent = rigOptions?.agent ?? 'claude';
	const scenario = join(project.base, `${agent}-scenario.json`);
	const out = join(project.base, `${agent}-out`);
	const script = {
		prompt: 'Go.',
		args: agent === 'claude' ? ['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash', ...args] : args,
		env: {SIDELIGHT_STATE_DIR: project.env.SIDELIGHT_STATE_DIR},
		...replies,
	};
	writeFileSync(scenario, JSON.stringify(script));
	const options = Object.entries({client, scenario, project: project.root, out, ...rigOptions});

	const read = name => readFileSync(join(out, name), 'utf8');
	const requests = () => read('requests.jsonl').split('\n').filter(Boolean).map(JSON.parse);
	function newsIn({file}) {
		const {input, contents, messages = input ?? contents} = JSON.parse(read(file));
		const isModels = ({role, type = ''}) => role === 'assistant' || role === 'model' || type.endsWith('_call');
		const news = messages.slice(messages.findLastIndex(isModels) + 1);
		return stringsIn(news).join('\n');
	}
	return {
		words: [rig, ...options.flatMap(([name, value]) => [`--${name}`, value])],
		read,
		newsOf: thread =>
			requests()
				.filter(request => request.thread === thread)
				.map(newsIn),
	};
}

/** `newsOf` gives the text that is new in each request of a thread, and `output` what the client printed. */
export async function runClient(project, script, rigOptions) {
	const {words, read, newsOf} = prepareRig(project, script, rigOptions);
	await promisify(execFile)(process.execPath, words);
	return {newsOf, output: read('client.out')};
}

/** The same with the client's own screen, in a pseudo-terminal. It runs until it is told to quit. */
export function openClient(project, script) {
	const home = join(project.base, 'client-home');
	const answered = {
		hasCompletedOnboarding: true,
		customApiKeyResponses: {approved: ['dummy-key']},
		projects: {[project.root]: {hasTrustDialogAccepted: true}},
	};
	mkdirSync(join(home, '.claude'), {recursive: true});
	writeFileSync(join(home, '.claude/.claude.json'), JSON.stringify(answered));
	// The rig passes -p first.
	return openInTerminal(project, script, `shift; exec ${shellWord(client)} "$@"`, {home});
}

/** The rig gives its client no terminal, so `shellLine` starts it on the rig's own. */
export function openInTerminal(project, script, shellLine, rigOptions) {
	const starter = join(project.base, 'client-in-terminal');
	const lent = 'export TERM=xterm-256color; exec </proc/$PPID/fd/0 >/proc/$PPID/fd/1 2>&1';
	writeFileSync(starter, `#!/bin/sh\n${lent}\n${shellLine}\n`, {mode: 0o755});
	const {words, newsOf} = prepareRig(project, script, {...rigOptions, client: starter});
	const terminal = openTerminal(project, words, {command: [process.execPath]});
	// The rig ends its client on this signal, if no hang-up ends the rig first.
	project.beforeRemoval(() => {
		terminal.child.kill('SIGTERM');
		return terminal.exited;
	});
	return {...terminal, newsOf};
}
