import {basics, bindings, keysOf, nameOfAction, placesOf} from '../source/ui/keys.js';

const INTRODUCTION = `# Keys

<!-- Made from the key table by "npm run docs". -->

A key means the same wherever it is pressed. \`?\` opens on the first twelve; type there to search all actions, and Enter runs the
marked one. Arrows or \`j\` and \`k\` move.

While you type after \`/\`, Enter keeps the text and Esc clears it. The mouse wheel scrolls the pane under the pointer and a click
focuses it; hold Shift (Option in iTerm2) to select text, or set \`"mouse": false\` in the [config](config.md).
[Copying](transcripts.md#copying) uses the system's clipboard where there is one. Pasted text is never taken for keys.
`;

const keyCell = key => `\`${key.replace('|', '\\|')}\``;
const rowOf = binding =>
	`| ${keysOf(binding).map(keyCell).join(' ')} | ${nameOfAction(binding)} | ${binding.help} | ${placesOf(binding)} |\n`;
const section = (title, some) =>
	`## ${title}\n\n| Keys | Name | Action | Where |\n|---|---|---|---|\n${some.map(rowOf).join('')}`;

/** The text of keys.md. */
export function keysPage() {
	const others = bindings.filter(binding => !basics.includes(binding));
	return [INTRODUCTION, section('To start with', basics), section('The rest', others)].join('\n');
}
