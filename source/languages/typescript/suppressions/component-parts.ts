/** Takes a Vue, Svelte or Astro component apart, as far as its code and the comments of its markup. */
import type {TextSpan} from '../../../system/lined-text.js';

export interface ComponentParts {
	/** Has blanks in place of the markup, so its offsets are the component's. */
	script: string;
	/** Where its first script begins. */
	scriptStart: number;
	hasJsx: boolean;
	markupComments: TextSpan[];
}

const FRONT_MATTER = /^(\s*---)([\s\S]*?)(?:\n---|$)/;
/** What is never closed runs to the end, so that no stretch is searched twice. */
const COMMENT = /<!--[\s\S]*?(?:-->|$)|\{\s?\/\*[\s\S]*?(?:\*\/|$)|<style\b[\s\S]*?(?:<\/style>|$)/;
const SCRIPT = /(?<tag><script\b(?:"[^"]*"|'[^']*'|[^<>"'])*>)(?<code>[\s\S]*?)(?:<\/script>|$)/;
const IN_VUE = /(?<opening>\{\{|\s(?:[:@]|v-)[\w:.-]+=")(?<expression>(?<=\{)[^{}]*|[^"]*)/;
/** Of nested braces, the innermost. */
const IN_BRACES = /(?<opening>\{(?:[#@]\w+|:else if)?)(?<expression>[^{}]*)(?=\})/;

export function componentParts(extension: string, text: string): ComponentParts {
	const [head = '', fence = '', frontMatter = ''] = (extension === '.astro' && FRONT_MATTER.exec(text)) || [];
	const pattern = [COMMENT, SCRIPT, extension === '.vue' ? IN_VUE : IN_BRACES].map(({source}) => source).join('|');
	let script = ' '.repeat(fence.length) + frontMatter;
	let scriptStart = head ? 0 : text.length;
	let hasJsx = false;
	const markupComments: TextSpan[] = [];
	for (const {0: whole, groups = {}, index} of text.slice(head.length).matchAll(new RegExp(pattern, 'g'))) {
		const {tag, code, opening, expression = ''} = groups;
		const start = head.length + index;
		if (tag) {
			script = `${`${script}\n`.padEnd(start + tag.length)}${code}\n`;
			scriptStart = Math.min(scriptStart, start);
			hasJsx ||= /lang=["']?[jt]sx/.test(tag);
		} else if (!opening) {
			markupComments.push({start: start + whole.search(/[</]/), end: start + whole.length});
		} else if (/\bas\b|!/.test(expression)) {
			// Only those that may hold an escape, since what does not parse can spoil the code after it.
			script = `${script.padEnd(start + opening.length)}${expression};`;
		}
	}
	return {script, scriptStart, hasJsx, markupComments};
}
