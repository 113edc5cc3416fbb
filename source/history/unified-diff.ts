/** Writes a diff in git's format, which `patch -p1` reads too. Notes go first, where both pass over them. */
import type {DiffHunk, FileDiff} from './types.js';

const PLAIN_FILE = 0o100644;

function quoted(path: string): string {
	const escaped = path.replace(/["\\\p{Cc}]/gu, character =>
		[...Buffer.from(character)].map(byte => `\\${byte.toString(8).padStart(3, '0')}`).join(''),
	);
	return escaped === path ? path : `"${escaped}"`;
}

/** git knows three modes. */
function gitMode(mode = PLAIN_FILE): string {
	if (mode >= 0o120000) return '120000';
	return mode & 0o100 ? '100755' : '100644';
}

function headerOf({path, fromPath = path, change, modes}: FileDiff): string[] {
	const [before, after] = [gitMode(modes?.before), gitMode(modes?.after)];
	if (change === 'create') return [`new file mode ${after}`];
	if (change === 'delete') return [`deleted file mode ${before}`];
	const lines = before === after ? [] : [`old mode ${before}`, `new mode ${after}`];
	return change === 'rename' ? [...lines, `rename from ${quoted(fromPath)}`, `rename to ${quoted(path)}`] : lines;
}

/** An empty range is named by the line before it. */
const range = (start: number, lines: number): string =>
	lines === 1 ? `${start}` : `${lines === 0 ? start - 1 : start},${lines}`;

const hunkText = ({oldStart, oldLines, newStart, newLines, lines}: DiffHunk): string =>
	`@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@\n${lines.join('\n')}`;

export function unifiedDiff(diff: FileDiff): string {
	const [from, to] = [quoted(`a/${diff.fromPath ?? diff.path}`), quoted(`b/${diff.path}`)];
	// The tab tells `patch` where a name with spaces ends.
	const label = (name: string, exists: boolean) => (exists ? name + (name.includes(' ') ? '\t' : '') : '/dev/null');
	const names = [`--- ${label(from, diff.change !== 'create')}`, `+++ ${label(to, diff.change !== 'delete')}`];
	const notes = diff.notes.map(note => `# ${note.replaceAll('\n', '\n# ')}`);
	const body = diff.hunks.length > 0 ? [...names, ...diff.hunks.map(hunkText)] : [];
	return `${[...notes, `diff --git ${from} ${to}`, ...headerOf(diff), ...body].join('\n')}\n`;
}
