import {type KeyScope, SCOPE_TITLES} from './key-row.js';
import {bindingsIn, keysOf} from './keys.js';

const INTRODUCTION = `# Keys

<!-- Made from the key table by "npm run docs". -->

\`?\` shows these in the app. A pane's own keys win over those that work everywhere. While you type after \`/\`, Enter keeps
the text and Esc clears it. The mouse wheel scrolls the pane under the pointer and a click focuses it; hold Shift (Option in
iTerm2) to select text, or set \`"mouse": false\` in the [config](config.md). Copying uses OSC 52, which tmux passes on with
\`set -g set-clipboard on\`.
`;

/** The text of docs/keys.md. */
export function keysPage(): string {
	const sections = (Object.keys(SCOPE_TITLES) as KeyScope[]).map(scope => {
		const rows = bindingsIn([scope], true).map(
			each =>
				`| ${keysOf(each)
					.map(key => `\`${key}\``)
					.join(' ')} | ${each.help} |\n`,
		);
		return `## ${SCOPE_TITLES[scope]}\n\n| Keys | Action |\n|---|---|\n${rows.join('')}`;
	});
	return [INTRODUCTION, ...sections].join('\n');
}
