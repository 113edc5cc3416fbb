import type {WritingCall} from '../../model/agent-events.js';
import {outputEnd} from '../../system/output-end.js';
import type {AgentCall} from '../../transcripts/tool-call-types.js';

const EXIT_LINE = /^Exit code (\d+)\n?/;
const CUT_SHORT = /^Command timed out|\[Request interrupted|<error>Command was aborted/;

/** Undefined for a command that was refused or cut short, or that goes on in the background. */
export function exitOf({input, failed, result}: AgentCall): WritingCall['exit'] {
	if (result === undefined || input.run_in_background === true) return undefined;
	if (!failed) return {code: 0, output: outputEnd(result)};
	const [line, code] = EXIT_LINE.exec(result) ?? [];
	const output = result.slice(line?.length);
	return line && !CUT_SHORT.test(output) ? {code: Number(code), output: outputEnd(output)} : undefined;
}
