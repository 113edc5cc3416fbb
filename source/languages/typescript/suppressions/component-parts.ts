/** Takes a Vue, Svelte or Astro component apart, as far as its scripts and the comments of its markup. */
import type {TextSpan} from '../../../system/lined-text.js';

const FRONT_MATTER = /^(\s*---)([\s\S]*?)(?:\n---|$)/;
/** What is never closed runs to the end, so that no stretch is searched twice. */
const PART =
	/<!--[\s\S]*?(?:-->|$)|(?<=\{\s?)\/\*[\s\S]*?(?:\*\/|$)|(<script\b(?:"[^"]*"|'[^']*'|[^<>"'])*>)([\s\S]*?)(?:<\/script>|$)/g;

/** `script` has blanks in place of the markup, so its offsets are the component's. */
export function componentParts(
	extension: string,
	text: string,
): {script: string; hasJsx: boolean; markupComments: TextSpan[]} {
	const [head = '', fence = '', frontMatter = ''] = (extension === '.astro' && FRONT_MATTER.exec(text)) || [];
	let script = ' '.repeat(fence.length) + frontMatter;
	let hasJsx = false;
	const markupComments: TextSpan[] = [];
	for (const {0: whole, 1: tag, 2: code, index} of text.slice(head.length).matchAll(PART)) {
		const start = head.length + index;
		if (tag === undefined) {
			markupComments.push({start, end: start + whole.length});
		} else {
			script = `${script}\n`.padEnd(start + tag.length) + code;
			hasJsx ||= /lang=["']?[jt]sx/.test(tag);
		}
	}
	return {script, hasJsx, markupComments};
}
