/** Builds transcripts in the shape that Claude Code writes. Shared by tests and benchmarks. */
import {appendFileSync, mkdirSync} from 'node:fs';
import {dirname, join} from 'node:path';

export const jsonl = lines => lines.map(line => `${JSON.stringify(line)}\n`).join('');

let serial = 0;

/** Each method gives one line, chained to the one before and a second after it. `shared` goes into every line. */
export function conversation(shared = {}, start = Date.UTC(2026, 0, 5, 12)) {
	let parentUuid = null;
	let time = start - 1000;
	function line(fields) {
		time += 1000;
		const uuid = `00000000-0000-4000-8000-${String(++serial).padStart(12, '0')}`;
		const timestamp = new Date(time).toISOString();
		const whole = {parentUuid, isSidechain: false, gitBranch: 'main', ...shared, uuid, timestamp, ...fields};
		parentUuid = whole.uuid;
		return whole;
	}
	const user = (content, fields) => line({type: 'user', message: {role: 'user', content}, ...fields});
	function assistant(content, {message, ...fields} = {}) {
		const usage = {input_tokens: 10, output_tokens: 5};
		const whole = {id: `msg_${serial}`, role: 'assistant', model: 'claude-test-1', content, usage, ...message};
		return line({type: 'assistant', message: whole, ...fields});
	}
	return {
		line,
		user,
		assistant,
		reply: (text, fields) => assistant([{type: 'text', text}], fields),
		call: (id, name, input = {}, fields = {}) => assistant([{type: 'tool_use', id, name, input}], fields),
		result: (id, content, {isError = false, ...fields} = {}) =>
			user([{type: 'tool_result', tool_use_id: id, content, is_error: isError}], fields),
		attachment: attachment => line({type: 'attachment', attachment}),
	};
}

function transcriptFile(path, shared, start) {
	function write(bytes) {
		mkdirSync(dirname(path), {recursive: true});
		appendFileSync(path, bytes);
	}
	return {...conversation(shared, start), path, write, add: (...lines) => write(jsonl(lines))};
}

/** A session in a scratch project's Claude folder. Nothing is on disk until lines are added. */
export function session(project, id, {cwd = project.root, folder = cwd.replace(/[^a-z\d]/gi, '-'), start} = {}) {
	const base = join(project.env.CLAUDE_CONFIG_DIR, 'projects', folder, id);
	return {
		...transcriptFile(`${base}.jsonl`, {cwd, sessionId: id}, start),
		folder: base,
		/** `under` is relative to the session's own folder, so `..` puts the file beside the session's. */
		agent(agentId, meta, under = 'subagents') {
			const stem = join(base, under, `agent-${agentId}`);
			if (meta) transcriptFile(`${stem}.meta.json`).write(JSON.stringify(meta));
			return transcriptFile(`${stem}.jsonl`, {cwd, sessionId: id, agentId, isSidechain: true}, start);
		},
	};
}
