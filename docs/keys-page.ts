import {bindingsIn, keysOf, SCOPE_TITLES} from '../source/ui/keys.js';

const INTRODUCTION = `# Keys

<!-- Made from the key table by "npm run docs". -->

\`?\` shows these in the app. A pane's own keys win over those that work everywhere. While you type after \`/\`, Enter keeps
the text and Esc clears it. The mouse wheel scrolls the pane under the pointer and a click focuses it; hold Shift (Option in
iTerm2) to select text, or set \`"mouse": false\` in the [config](config.md). [Copying](transcripts.md#copying) uses the system's
clipboard where there is one. Pasted text is never taken for keys.
`;

const rowOf = binding => `| \`${keysOf(binding).join('` `')}\` | ${binding.help} |\n`;

/** The text of keys.md. */
export function keysPage() {
	const sections = Object.entries(SCOPE_TITLES).map(
		([scope, title]) =>
			`## ${title}\n\n| Keys | Action |\n|---|---|\n${bindingsIn([scope], true).map(rowOf).join('')}`,
	);
	return [INTRODUCTION, ...sections].join('\n');
}
