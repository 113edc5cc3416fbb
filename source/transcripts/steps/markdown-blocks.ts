export type MarkdownBlock = {kind: 'prose'; lines: string[]} | {kind: 'code'; language: string; lines: string[]};

/** Splits Markdown at its code fences, those in lists too. A fence that is never closed runs to the end. */
export function markdownBlocks(markdown: string): MarkdownBlock[] {
	const blocks: MarkdownBlock[] = [];
	let fence: {marks: string; indent: number} | undefined;
	for (const line of markdown.split(/\r?\n/)) {
		const [start = '', indent = '', marks = ''] = /^( *)(`{3,}|~{3,})/.exec(line) ?? [];
		const info = line.slice(start.length).trim();
		const last = blocks.at(-1);
		if (fence && marks.startsWith(fence.marks) && !info && indent.length < fence.indent + 4) {
			fence = undefined;
		} else if (fence) {
			last?.lines.push(line.slice(Math.min(fence.indent, line.search(/[^ ]|$/))));
		} else if (marks && !info.includes('`')) {
			fence = {marks, indent: indent.length};
			blocks.push({kind: 'code', language: /^[\w+#-]*/.exec(info)?.[0] ?? '', lines: []});
		} else if (last?.kind === 'prose') {
			last.lines.push(line);
		} else {
			blocks.push({kind: 'prose', lines: [line]});
		}
	}
	return blocks;
}
