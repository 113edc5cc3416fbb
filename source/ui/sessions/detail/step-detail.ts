/** The selected step in full. */

import type {Notice} from '../../../model/steps.js';
import type {SelectedStep} from '../../../model/transcript-browser.js';
import {formatFile} from '../../../model/words/diagnostics.js';
import {shortPath, shownText} from '../../../model/words/steps.js';
import {type Line, paragraphs, plain, restyle} from '../../text/line.js';
import {signColor} from '../../text/severity.js';
import {wrapText} from '../../text/wrap.js';
import {callLines, pictureLines, resultLines} from './call-detail.js';
import {markdownLines} from './markdown.js';
import {codeLines, folded, outputLines, type Page, pageNote} from './page.js';

const AFTER_COMPACTION = 'The model goes on from a summary.';
const NO_CALL = 'Its call is not in this transcript.';

/** Text that may hold diagnostics in the summary's format, whose lines get their sign's colour. */
function problemLines(text: string, page: Page): Line[] {
	const bare = text.replace(/<\/?new-diagnostics>/g, '').replace(/^ {2}✘ /gm, '  ✖ ');
	return bare.split('\n').flatMap(line => {
		const sign = /^ {2}([✖⚠ℹ★•]) /.exec(line)?.[1];
		if (!sign) return wrapText(line, page.width, {bold: /^\S+:$/.test(line)});
		const first = [{text: `  ${sign} `, color: signColor(sign)}];
		return wrapText(line.slice(4), page.width, {}, {first, rest: [plain('    ')]});
	});
}

function noticeLines({topic, text}: Notice, page: Page): Line[] {
	switch (topic) {
		case 'summary':
		case 'task':
			return folded(text, page, markdownLines, 200);
		case 'hook':
		case 'failure':
			return folded(text, page, problemLines, 200);
		case 'compaction':
			return outputLines(`The conversation was compacted${text && ` (${text})`}. ${AFTER_COMPACTION}`, page);
		case 'output':
			return folded(text, page, outputLines, 20, 15);
		default:
			return folded(text, page, outputLines, 40);
	}
}

function stepLines({step, spill}: SelectedStep, page: Page): Line[] {
	const markdown = (part: string) => markdownLines(part, page);
	switch (step.kind) {
		case 'prompt':
			return paragraphs(
				// A prompt is often a pasted log, which Markdown would garble.
				folded(step.text, page, outputLines, 200),
				pictureLines(step.pictures, page),
				folded(step.context ?? '', page, pageNote, 4),
			);
		case 'reply':
			return folded(step.text, page, markdown, 500);
		case 'thinking':
			if (!step.text) return pageNote('This thinking was redacted, and only the model can read it.', page);
			return folded(step.text.trim(), page, part => markdown(part).map(line => restyle(line, {italic: true})), 3);
		case 'call':
			return callLines(step, spill, page);
		case 'result':
			return paragraphs(pageNote(NO_CALL, page), resultLines(step.result, page, undefined, spill));
		case 'diagnostics': {
			const files = step.files.map(file => formatFile(shortPath(file.uri, page.cwd), file.diagnostics));
			return folded(files.join('\n\n'), page, problemLines, 200);
		}
		case 'notice':
			return noticeLines({...step, text: shownText(step)}, page);
	}
}

export function stepDetail(selected: SelectedStep, page: Page): Line[] {
	const {raw, lineNumbers} = selected;
	const rawLines = (raw ?? []).map((text, index) => [
		...(lineNumbers[index] ? pageNote(`Line ${lineNumbers[index]}`, page) : []),
		...folded(text, page, part => codeLines(part, 'json', page), 200),
	]);
	const isUnreadable = selected.step.kind === 'notice' && selected.step.topic === 'unreadable';
	return paragraphs(raw && !isUnreadable ? [] : stepLines(selected, page), ...rawLines);
}
