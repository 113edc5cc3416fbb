import {expect, test, vi} from 'vitest';
import {readHook} from '../../../source/agents/claude-code/payload.js';
import {writingCallOf} from '../../../source/agents/claude-code/tools.js';
import {CallPairs} from '../../../source/agents/claude-code/transcripts/steps/call-pairs.js';

function fromHook(fields) {
	const hook_event_name = fields.error ? 'PostToolUseFailure' : 'PostToolUse';
	const call = {session_id: 's', tool_name: 'Bash', tool_use_id: 't', tool_input: {command: 'npm test'}};
	return readHook({hook_event_name, ...call, ...fields}, 0).event.call.exit;
}

function fromTranscript(command, content, toolUseResult) {
	const pairs = new CallPairs('s', null);
	const line = (type, block) => ({type, message: {role: type, content: [block]}});
	pairs.take(line('assistant', {type: 'tool_use', id: 't', name: 'Bash', input: {command}}));
	const [call] = pairs.take({...line('user', {type: 'tool_result', tool_use_id: 't', content}), toolUseResult});
	return writingCallOf(call).exit;
}

test('a failure that the client reports as a success has its exit code', () => {
	const response = {stdout: '', stderr: '', returnCodeInterpretation: 'Files differ'};
	expect(fromHook({tool_response: response}).code).toBe(1);
	expect(fromTranscript('npm test && git diff', '', response).code).toBe(1);
	expect(fromTranscript('npm test && git diff', '', {stdout: ''}).code).toBe(0);
});

test("without a record of the response, a search's success says nothing", () => {
	expect(fromTranscript('npm test && git diff --stat', '').code).toBe(null);
	expect(fromTranscript('npm test', '').code).toBe(0);
});

test('the whole output is passed on, or both ends of a very long one', () => {
	const stdout = `first\n${'x\n'.repeat(15_000)}last`;
	expect(fromHook({tool_response: {stdout}})).toMatchObject({output: stdout, isCut: false});
	const {output, isCut} = fromHook({tool_response: {stdout: stdout.repeat(300)}});
	expect([output.slice(0, 5), output.slice(-4), output.length, isCut]).toEqual(['first', 'last', 8_000_001, true]);
});

test('a command that timed out or was truncated is cut off, and one that was refused has no end', () => {
	expect(fromHook({error: 'Exit code 143\nCommand timed out after 2m\nok'})).toMatchObject({
		code: null,
		isCut: true,
	});
	expect(fromHook({error: 'Exit code 1\na\n... [900 characters truncated] ...\nb'})).toMatchObject({
		code: 1,
		isCut: true,
	});
	expect(fromHook({error: 'Permission denied by the user'})).toBeUndefined();
});

test("a spilled output is named by the client, or lies among the client's results", () => {
	vi.stubEnv('CLAUDE_CONFIG_DIR', '/config');
	const pathOf = path =>
		fromTranscript('npm test', `<persisted-output>\nFull output saved to: ${path}\n`).outputPath;
	expect(fromHook({tool_response: {stdout: 'a', persistedOutputPath: '/out.txt'}}).outputPath).toBe('/out.txt');
	expect(pathOf('/config/projects/p/s/tool-results/a.txt')).toBe('/config/projects/p/s/tool-results/a.txt');
	expect(pathOf('/config/../tool-results/a.txt')).toBeUndefined();
});
