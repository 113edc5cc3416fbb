/** Random transcript lines: well-formed ones, and ones with any field of any type. */
import fc from 'fast-check';

const junk = fc.jsonValue({maxDepth: 2});
const mostly = arbitrary => fc.oneof({arbitrary, weight: 8}, junk);
const some = fields => fc.record(fields, {requiredKeys: ['type']});
const text = fc.oneof(
	fc.string({unit: 'grapheme'}),
	fc.constantFrom('价格 🛒', '```', '\x1b]0;x\x07', '<command-name>'),
);
const callId = fc.constantFrom('a', 'b', 'c');
const uuid = fc.integer({min: 1, max: 30}).map(String);

const textBlock = some({type: fc.constant('text'), text: mostly(text)});
const block = fc.oneof(
	textBlock,
	some({type: fc.constant('thinking'), thinking: mostly(text)}),
	some({type: fc.constant('image'), source: mostly(fc.constant({type: 'base64', data: 'AAAA'}))}),
	fc.record({
		type: fc.constant('tool_use'),
		id: mostly(callId),
		name: mostly(fc.constantFrom('Edit', 'MultiEdit', 'Write', 'Read', 'Bash', 'Agent', 'TodoWrite')),
		input: mostly(
			fc.dictionary(
				fc.constantFrom('file_path', 'old_string', 'new_string', 'edits', 'content', 'command', 'todos', 'prompt'),
				fc.oneof(text, junk),
			),
		),
	}),
	fc.record({type: fc.constant('tool_result'), tool_use_id: mostly(callId), content: fc.oneof(text, junk)}),
	some({type: fc.constant('hologram')}),
	junk,
);

export const anyLine = fc.record(
	{
		type: mostly(
			fc.constantFrom('user', 'assistant', 'user', 'assistant', 'system', 'attachment', 'api-request-blob'),
		),
		message: mostly(
			fc.record({id: mostly(callId), content: mostly(fc.oneof(text, fc.array(block, {maxLength: 4})))}),
		),
		uuid: mostly(uuid),
		parentUuid: mostly(uuid),
		isSidechain: fc.constantFrom(false, false, false, true),
		timestamp: junk,
		subtype: fc.constantFrom('api_error', 'compact_boundary', 'local_command'),
		error: junk,
		toolUseResult: fc.record({structuredPatch: junk}),
		attachment: fc.record({type: fc.constantFrom('diagnostics', 'queued_command'), files: junk, prompt: junk}),
	},
	{requiredKeys: ['type', 'message']},
);

/** The bytes of a file: lines with either ending, blank and broken ones among them, the last perhaps unended. */
export const anyFile = fc
	.array(
		fc.tuple(
			fc.oneof(
				{arbitrary: anyLine.map(line => Buffer.from(JSON.stringify(line))), weight: 8},
				fc.constantFrom('', ' ', '[1]', '{"type":', '{}{}', '{} x', '\ufeff{}').map(each => Buffer.from(each)),
				fc.uint8Array().map(each => Buffer.from(each)),
			),
			fc.constantFrom('\n', '\n', '\r\n'),
		),
		{maxLength: 25, size: 'max'},
	)
	.chain(lines => {
		const whole = Buffer.concat(lines.flatMap(([bytes, ending]) => [bytes, Buffer.from(ending)]));
		return fc.constantFrom(whole, whole.subarray(0, -1));
	});
