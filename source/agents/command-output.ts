import type {CommandExit} from '../model/agent-events.js';

const MOST_CHARACTERS = 8_000_000;

/** Keeps both ends of a long output. `isCut`: the client has left some of it out already. */
export function boundedOutput(text: string, isCut: boolean): Pick<CommandExit, 'output' | 'isCut'> {
	if (text.length <= MOST_CHARACTERS) return {output: text, isCut};
	const half = MOST_CHARACTERS / 2;
	return {output: `${text.slice(0, half)}\n${text.slice(-half)}`, isCut: true};
}
