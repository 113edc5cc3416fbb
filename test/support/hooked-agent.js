/** Plays Claude Code's part: changes files, and sends the client's payloads to the real `hook` command round each call. */
import {execFileSync, spawnSync} from 'node:child_process';
import {randomUUID} from 'node:crypto';
import {sidelight} from './command.js';

/** With `starts`, its hooks are those of `init`, which start an instance. `send` takes the place of the hook's process. */
export function hookedAgent(project, {sessionId = 'session-1', agentId, starts = false, env, send} = {}) {
	const toldPerson = [];
	async function runHook(payload) {
		const input = JSON.stringify(payload);
		const {code, stdout, stderr} = await sidelight(project, starts ? ['hook', '--start'] : ['hook'], {input, env});
		if (code !== 0 || stderr !== '') throw new Error(`The hook ended with ${code}: ${stderr}`);
		return stdout === '' ? {} : JSON.parse(stdout);
	}

	async function hook(hook_event_name, fields = {}) {
		const agent = agentId && {agent_id: agentId, agent_type: 'general-purpose'};
		const payload = {hook_event_name, session_id: sessionId, cwd: project.root, ...agent, ...fields};
		const output = (await (send ?? runHook)(payload)) ?? {};
		if (output.hookSpecificOutput && output.hookSpecificOutput.hookEventName !== hook_event_name)
			throw new Error(JSON.stringify(output));
		if (output.systemMessage) toldPerson.push(output.systemMessage);
		return output.hookSpecificOutput?.additionalContext ?? '';
	}

	/** Resolves to the call's id and what the agent was told after it. */
	async function call(tool_name, tool_input, act, after = 'PostToolUse') {
		const fields = {tool_name, tool_input, tool_use_id: `toolu_${randomUUID()}`};
		await hook('PreToolUse', fields);
		await act();
		return {id: fields.tool_use_id, told: await hook(after, fields)};
	}

	return {
		toldPerson,
		hook,
		call,
		write: (path, content) =>
			call('Write', {file_path: project.path(path), content}, () => project.write(path, content)),
		edit: (path, old_string, new_string) =>
			call('Edit', {file_path: project.path(path), old_string, new_string}, () =>
				project.write(path, project.read(path).replace(old_string, new_string)),
			),
		/** Like `bash`, but passes the exit status and the output on. */
		async run(command, tool_use_id = `toolu_${randomUUID()}`) {
			const fields = {tool_name: 'Bash', tool_input: {command}, tool_use_id};
			await hook('PreToolUse', fields);
			const options = {cwd: project.root, env: project.env, encoding: 'utf8'};
			const {status, stdout, stderr} = spawnSync('bash', ['-c', command], options);
			if (status === 0) await hook('PostToolUse', {...fields, tool_response: {stdout, stderr, interrupted: false}});
			else await hook('PostToolUseFailure', {...fields, error: `Exit code ${status}\n${stdout}${stderr}`});
			return status;
		},
		bash: (command, after) =>
			call('Bash', {command}, () => execFileSync('/bin/sh', ['-c', command], {cwd: project.root}), after),
	};
}
