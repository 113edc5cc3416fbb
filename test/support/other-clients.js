/** Runs the real Codex, Gemini CLI and opencode from the folder in SIDELIGHT_CLIENTS, and says the same things in each one's tools. */
import {spawn} from 'node:child_process';
import {existsSync, mkdirSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {createInterface} from 'node:readline';
import {until} from './command.js';
import {runClient, use} from './real-client.js';
import {writeFiles} from './scratch.js';

const {SIDELIGHT_RIG: rig, SIDELIGHT_CLIENTS: folder} = process.env;

export const hasOtherClients = Boolean(rig && folder);
export const programOf = name => join(folder, name);
export const patch = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');

const signed = (sign, text) => text.replace(/\n$/, '').replace(/^/gm, sign);
const say = text => [{type: 'text', text}];

/** Codex's models call tools from a script. */
export const inScript = (tool, input) => `tools.${tool}(${JSON.stringify(input)})`;
const exec = (tool, input) => use('exec', `text(await ${inScript(tool, input)});`);

/** An `edit` replaces one whole line. */
export const CLIENTS = {
	codex: {
		args: ['--sandbox', 'workspace-write'],
		patch: text => exec('apply_patch', text),
		write: (path, text) => exec('apply_patch', patch(`*** Add File: ${path}`, signed('+', text))),
		edit: (path, from, to) =>
			exec('apply_patch', patch(`*** Update File: ${path}`, '@@', signed('-', from), signed('+', to))),
		shell: cmd => exec('exec_command', {cmd}),
		delegate: message => [
			[{type: 'tool_use', namespace: 'collaboration', name: 'spawn_agent', input: {task_name: 'helper', message}}],
			[{type: 'tool_use', namespace: 'collaboration', name: 'wait_agent', input: {timeout_ms: 100_000}}],
		],
		finish: say,
	},
	gemini: {
		args: ['--yolo', '--model', 'gemini-2.5-pro'],
		write: (file_path, content) => use('write_file', {file_path, content}),
		edit: (file_path, old_string, new_string) =>
			use('replace', {file_path, instruction: 'Change it.', old_string, new_string}),
		shell: command => use('run_shell_command', {command}),
		delegate: prompt => [use('invoke_agent', {agent_name: 'generalist', prompt})],
		finish: response => use('complete_task', {result: {response}}),
	},
	opencode: {
		args: [],
		patch: patchText => use('apply_patch', {patchText}),
		write: (path, content) => use('write', {filePath: `$PROJECT/${path}`, content}),
		edit: (path, oldString, newString) => use('edit', {filePath: `$PROJECT/${path}`, oldString, newString}),
		shell: command => use('bash', {command}),
		delegate: prompt => [use('task', {description: 'Help', subagent_type: 'general', prompt})],
		finish: say,
	},
};

/** What the real Codex says of the hooks that it finds. */
export async function codexHooks({root, env}) {
	const words = ['--map-root-user', '--net', programOf('codex'), 'app-server'];
	const server = spawn('unshare', words, {cwd: root, env, stdio: ['pipe', 'pipe', 'ignore']});
	const send = message => server.stdin.write(`${JSON.stringify(message)}\n`);
	send({id: 1, method: 'initialize', params: {clientInfo: {name: 'test', version: '1'}}});
	send({method: 'initialized'});
	send({id: 2, method: 'hooks/list', params: {cwds: [root]}});
	let hooks;
	for await (const line of createInterface({input: server.stdout})) {
		const {id, result} = JSON.parse(line);
		if (id !== 2) continue;
		hooks = result.data[0].hooks;
		server.stdin.end();
	}
	return hooks;
}

/** Does what the person does when Codex asks. */
export async function trustInCodex(project) {
	const save = text => writeFiles(project.env.HOME, {'.codex/config.toml': text});
	const folder = `[projects.${JSON.stringify(project.root)}]\ntrust_level = "trusted"\n`;
	save(folder);
	const trust = ({key, currentHash}) => `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`;
	save(folder + (await codexHooks(project)).map(trust).join(''));
}

/** It gets the project's own home, so that sidelight finds its transcripts. */
export function runOtherClient(project, name, {usualArgs = CLIENTS[name].args, args = [], ...script}, rigOptions) {
	const options = {agent: name, client: programOf(name), home: project.env.HOME, ...rigOptions};
	return runClient(project, {...script, args: [...usualArgs, ...args]}, options);
}

/** A command that goes on until the test lets it end. Its files are where a sandbox lets it write. */
export function gate(project, name) {
	const folder = join(project.env.HOME, 'tmp');
	const [reached, opened] = ['reached', 'opened'].map(state => join(folder, `${name}-${state}`));
	mkdirSync(folder, {recursive: true});
	return {
		command: `sh -c 'touch ${reached}; until [ -e ${opened} ]; do sleep 0.1; done'`,
		whenReached: () => until(() => existsSync(reached)),
		open: () => writeFileSync(opened, ''),
	};
}
