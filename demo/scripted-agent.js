/** Stands in for Claude Code: it really edits files, appends to a transcript in the client's format and calls the hook. */
import {spawn} from 'node:child_process';
import {randomUUID} from 'node:crypto';
import {appendFileSync, mkdirSync, readFileSync, renameSync, writeFileSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {text} from 'node:stream/consumers';
import {setTimeout as sleep} from 'node:timers/promises';

const SESSION_ID = '5c819ed0-de30-4000-8000-000000000001';
const MODEL = 'script';
const ASK_EVERY_MS = 1500;

export class ScriptedAgent {
	#parentUuid = null;

	/** `stage` has the project's `root`, the `env` and `bin` of sidelight, and `pause`, which paces the steps. */
	constructor(stage, agentId) {
		this.stage = stage;
		this.agentId = agentId;
		const session = join(
			stage.env.CLAUDE_CONFIG_DIR,
			'projects',
			stage.root.replace(/[^a-zA-Z0-9]/g, '-'),
			SESSION_ID,
		);
		this.subagents = join(session, 'subagents');
		this.transcript = agentId ? join(this.subagents, `agent-${agentId}.jsonl`) : `${session}.jsonl`;
		mkdirSync(dirname(this.transcript), {recursive: true});
	}

	async prompt(words) {
		if (!this.agentId) await this.#hook('UserPromptSubmit', {prompt: words});
		this.#append({type: 'user', message: {role: 'user', content: words}});
	}

	async say(words, stopReason = null) {
		await this.stage.pause();
		this.#reply({type: 'text', text: words}, stopReason);
	}

	async think(thinking) {
		await this.stage.pause();
		this.#reply({type: 'thinking', thinking, signature: ''}, null);
	}

	read(path) {
		const file_path = join(this.stage.root, path);
		return this.#call('Read', {file_path}, () => readFileSync(file_path, 'utf8'));
	}

	write(path, content) {
		const file_path = join(this.stage.root, path);
		return this.#call('Write', {file_path, content}, () => save(file_path, content));
	}

	edit(path, old_string, new_string) {
		const file_path = join(this.stage.root, path);
		const replace = () =>
			save(
				file_path,
				readFileSync(file_path, 'utf8').replace(old_string, () => new_string),
			);
		return this.#call('Edit', {file_path, old_string, new_string}, replace);
	}

	/** A save that is no call of the agent's. */
	async meanwhileThePerson(path, from, to) {
		await this.stage.pause();
		const file = join(this.stage.root, path);
		save(file, readFileSync(file, 'utf8').replace(from, to));
	}

	/** Resolves to what it is sent back with, if anything. */
	stop() {
		return this.#hook('Stop', {stop_hook_active: true});
	}

	/** Ends the turn again and again, until sidelight has a comment to pass on. */
	async waitForComment() {
		for (;;) {
			const told = await this.stop();
			if (told) return told;
			await sleep(ASK_EVERY_MS);
		}
	}

	bash(command, description) {
		return this.#call('Bash', {command, description}, () =>
			text(spawn('/bin/sh', ['-c', command], {cwd: this.stage.root}).stdout),
		);
	}

	/** `work` gets the subagent, and resolves to its report. */
	delegate(description, prompt, work) {
		return this.#call('Agent', {description, prompt, subagent_type: 'script'}, async toolUseId => {
			const subagent = new ScriptedAgent(this.stage, randomUUID().replaceAll('-', '').slice(0, 17));
			const meta = {agentType: 'script', description, toolUseId, spawnDepth: 1};
			writeFileSync(join(this.subagents, `agent-${subagent.agentId}.meta.json`), JSON.stringify(meta));
			await subagent.prompt(prompt);
			const report = await work(subagent);
			await subagent.say(report, 'end_turn');
			return report;
		});
	}

	async #call(name, input, act) {
		await this.stage.pause();
		const id = `toolu_${randomUUID().replaceAll('-', '').slice(0, 24)}`;
		const fields = {tool_name: name, tool_input: input, tool_use_id: id};
		this.#reply({type: 'tool_use', id, name, input}, 'tool_use');
		await this.#hook('PreToolUse', fields);
		const content = await act(id);
		const told = name !== 'Read' && (await this.#hook('PostToolUse', fields));
		this.#append({
			type: 'user',
			message: {role: 'user', content: [{type: 'tool_result', tool_use_id: id, content}]},
		});
		if (!told) return;
		const attachment = {
			type: 'hook_additional_context',
			content: [told],
			hookEvent: 'PostToolUse',
			hookName: `PostToolUse:${name}`,
			toolUseID: id,
		};
		this.#append({type: 'attachment', attachment});
	}

	#reply(block, stop_reason) {
		this.#append({
			type: 'assistant',
			message: {id: `msg_${randomUUID()}`, role: 'assistant', model: MODEL, content: [block], stop_reason},
		});
	}

	#append(line) {
		const uuid = randomUUID();
		const {agentId, stage} = this;
		const common = {
			uuid,
			parentUuid: this.#parentUuid,
			sessionId: SESSION_ID,
			agentId,
			isSidechain: Boolean(agentId),
			cwd: stage.root,
		};
		appendFileSync(
			this.transcript,
			`${JSON.stringify({...common, timestamp: new Date().toISOString(), ...line})}\n`,
		);
		this.#parentUuid = uuid;
	}

	/** Resolves to what sidelight tells the agent, if anything. */
	async #hook(hook_event_name, fields) {
		const {bin, env, root} = this.stage;
		const hook = spawn(process.execPath, [bin, 'hook'], {env, stdio: ['pipe', 'pipe', 'ignore']});
		const agent = this.agentId && {agent_id: this.agentId, agent_type: 'script'};
		hook.stdin.end(JSON.stringify({hook_event_name, session_id: SESSION_ID, cwd: root, ...agent, ...fields}));
		const output = JSON.parse((await text(hook.stdout)) || '{}');
		return output.hookSpecificOutput?.additionalContext;
	}
}

/** As the client saves: to a temporary name, then renamed. */
function save(path, content) {
	const temporary = `${path}.tmp.${process.pid}.${randomUUID().slice(-12)}`;
	writeFileSync(temporary, content);
	renameSync(temporary, path);
	return `Saved ${path}`;
}
