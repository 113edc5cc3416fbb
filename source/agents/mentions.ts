/** What a shell command may touch, by its words alone. Most words name nothing, so whoever uses them looks at the disk. */

import type {WritingCall} from '../model/agent-events.js';
import {pathNamedBy, placedCommands, unquoted} from '../system/shell-line.js';

const MOST_MENTIONS = 50;
const LONGEST_PATH = 1000;

/** The value of `--out=file` counts. A word that the shell would expand does not. */
function operandIn(word: string): string | undefined {
	const value = word.startsWith('-') ? /=(.+)/.exec(word)?.[1] : word;
	return value && value.length <= LONGEST_PATH && !/[$`*?\n\0]/.test(value) ? value : undefined;
}

export function mentionsIn(line: string, cwd: string): NonNullable<WritingCall['mentions']> {
	const folders = new Set<string>();
	const files = new Set<string>();
	for (const {plain, outputs, folder} of placedCommands(line, cwd)) {
		folders.add(folder);
		const named = plain.includes('-C') ? plain[plain.indexOf('-C') + 1] : undefined;
		if (named) folders.add(pathNamedBy(named, folder));
		for (const word of [...outputs.map(unquoted), ...plain.slice(1)]) {
			const operand = operandIn(word);
			if (operand) files.add(pathNamedBy(operand, folder));
		}
	}
	return {folders: [...folders].slice(0, MOST_MENTIONS), files: [...files].slice(0, MOST_MENTIONS)};
}
