/** The suppressions of TypeScript and JavaScript, also within components. */
import {extname} from 'node:path';
import {LinedText} from '../../../system/lined-text.js';
import {readSyntaxTree} from '../../../system/syntax-trees.js';
import {type SuppressionReader, spanOfNode} from '../../syntax/suppressions/reader.js';
import {COMPONENT_LANGUAGE_IDS, isComponent} from '../frameworks/components.js';
import {componentParts} from './component-parts.js';
import {commentDirectivesIn} from './directives.js';
import {escapesIn} from './escapes.js';

const TYPESCRIPT = ['.ts', '.mts', '.cts'];
const JAVASCRIPT = ['.js', '.jsx', '.mjs', '.cjs'];

export const scriptSuppressions: SuppressionReader = {
	extensions: [...TYPESCRIPT, '.tsx', ...JAVASCRIPT, ...Object.keys(COMPONENT_LANGUAGE_IDS)],
	hint: /@ts-|@vue-|lint|-ignore|\b(any|never|unknown|declare)\b|\{[*?]\}|[\w$)\]]!(?!=[^=])/,
	unfinished: /\/\*\s*(es|ox)lint[^*]*$/,
	removalHint: /@ts-check|lint-enable|biome-ignore-end/,
	read(path, text) {
		const extension = extname(path);
		const {script, scriptStart, hasJsx, markupComments} = isComponent(path)
			? componentParts(extension, text)
			: {script: text, scriptStart: 0, hasJsx: !TYPESCRIPT.includes(extension), markupComments: []};
		const isJavaScript = JAVASCRIPT.includes(extension);
		return readSyntaxTree(hasJsx ? 'tsx' : 'typescript', script, root => {
			const comments = root.descendantsOfType('comment').map(node => spanOfNode(node));
			const firstCode = root.namedChildren.find(
				({type, startIndex}) => startIndex >= scriptStart && type !== 'comment' && type !== 'hash_bang_line',
			);
			const file = {lined: new LinedText(text), codeStart: firstCode?.startIndex ?? text.length, isJavaScript};
			const inOrder = [...comments, ...markupComments].sort((a, b) => a.start - b.start);
			// TypeScript takes no types from the comments of its own files.
			return [...commentDirectivesIn(inOrder, file), ...escapesIn(root, isJavaScript || isComponent(path))];
		});
	},
};
