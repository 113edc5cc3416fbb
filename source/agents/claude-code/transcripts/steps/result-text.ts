import type {RecordedText} from '../../../../model/steps.js';

const HAND_BACK = 'The report follows:\n';

function between(text: string, name: string): string {
	const open = `<${name}>`;
	const close = `</${name}>`;
	return text.startsWith(open) && text.endsWith(close) ? text.slice(open.length, -close.length).trim() : text;
}

function withoutReminders(text: string): string {
	const start = text.endsWith('</system-reminder>') ? text.lastIndexOf('\n<system-reminder>') : -1;
	return start < 0 ? text : text.slice(0, start).trimEnd();
}

/** Newer clients indent a subagent's report under a warning for the model. */
function withoutHandBack(text: string): string {
	const start = /^\[Subagent hand-back\]/m.test(text.slice(0, 500)) ? text.indexOf(HAND_BACK) : -1;
	return start < 0 ? text : text.slice(start + HAND_BACK.length).replace(/^ {2}/gm, '');
}

/** Where a result says that it was saved in full. A command can print the same, so the path is not to be trusted. */
export const claimedSpillPath = (result: string): string | undefined =>
	/^<persisted-output>\n.*?saved to: (.+)/.exec(result.slice(0, 5000))?.[1]?.trim();

/** Takes off the wrapping that the client adds for the model. */
export function unwrap(text: string): string {
	const bare = between(between(withoutReminders(text.trimEnd()), 'tool_use_error'), 'persisted-output');
	return withoutHandBack(bare);
}

export function withUnwrapped<Recorded extends RecordedText>(recorded: Recorded): Recorded {
	const unwrapped = unwrap(recorded.text);
	return unwrapped === recorded.text.trimEnd() ? recorded : {...recorded, unwrapped};
}
