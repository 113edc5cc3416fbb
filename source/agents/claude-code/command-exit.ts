import {basename, dirname, resolve} from 'node:path';
import type {CommandExit} from '../../model/agent-events.js';
import {asFields, asText} from '../../system/fields.js';
import {isWithin} from '../../system/paths.js';
import type {AgentCall} from '../../transcripts/tool-call-types.js';
import {boundedOutput} from '../command-output.js';
import {claudeDir} from './home.js';
import {claimedSpillPath} from './transcripts/steps/result-text.js';

const EXIT_LINE = /^Exit code (\d+)\n?/;
const TIMED_OUT = /^Command timed out/m;
const INTERRUPTED = /\[Request interrupted|<error>Command was aborted/;
const TRUNCATED = /^\.{3} \[\d+ (?:characters|lines) truncated\] \.{3}$/m;
/** The client takes exit 1 of these for a success, when they end the line. */
const ENDS_IN_SEARCH = /(?:^|[;&|\n]) ?(?:grep|rg|find|diff|test|\[|git (?:diff|grep))(?: [^;&\n]{0,500})?$/;

/** A command can print any path, so only one among the client's own results is taken. */
function spilledPath(result: string): string | undefined {
	const path = resolve(claimedSpillPath(result) ?? '/');
	return isWithin(claudeDir(), path) && basename(dirname(path)) === 'tool-results' ? path : undefined;
}

function outputOf(text: string, response: unknown): Omit<CommandExit, 'code'> {
	const outputPath = asText(asFields(response).persistedOutputPath) ?? spilledPath(text);
	return {...boundedOutput(text, TRUNCATED.test(text) || text.startsWith('<persisted-output>')), outputPath};
}

function codeOfSuccess({input, response}: AgentCall): number | null {
	// A subagent's transcript has no record of the response.
	if (response === undefined) return ENDS_IN_SEARCH.test(asText(input.command)?.trim() ?? '') ? null : 0;
	const {returnCodeInterpretation, exitMeaning} = asFields(response);
	return returnCodeInterpretation || exitMeaning ? 1 : 0;
}

/** Undefined for a command that was refused or interrupted, or that goes on in the background. */
export function exitOf(call: AgentCall): CommandExit | undefined {
	const {input, failed, result, response} = call;
	if (result === undefined || input.run_in_background === true) return undefined;
	if (!failed) return {code: codeOfSuccess(call), ...outputOf(result, response)};
	const [line = '', code] = EXIT_LINE.exec(result) ?? [];
	const text = result.slice(line.length);
	if (TIMED_OUT.test(text)) return {code: null, output: outputOf(text, response).output, isCut: true};
	return line && !INTERRUPTED.test(text) ? {code: Number(code), ...outputOf(text, response)} : undefined;
}
