/** Writes a diff in git's format, which `patch -p1` reads too. Notes go first, where both pass over them. */
import type {DiffHunk, FileDiff} from '../diffs.js';

type FileChange = Pick<FileDiff, 'path' | 'fromPath' | 'change' | 'modes'>;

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

function modeAndMoveLines({path, fromPath = path, change, modes}: FileChange): string[] {
	const before = gitMode(modes?.before);
	const after = gitMode(modes?.after);
	if (change === 'create') return [`new file mode ${after}`];
	if (change === 'delete') return [`deleted file mode ${before}`];
	const lines = before === after ? [] : [`old mode ${before}`, `new mode ${after}`];
	return change === 'rename' ? [...lines, `rename from ${quoted(fromPath)}`, `rename to ${quoted(path)}`] : lines;
}

/** An empty range is named by the line before it. */
const range = (start: number, lines: number): string =>
	lines === 1 ? `${start}` : `${lines === 0 ? start - 1 : start},${lines}`;

export function hunkText({oldStart, oldLines, newStart, newLines, heading, lines}: DiffHunk): string {
	const ranges = `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`;
	return `${heading ? `${ranges} ${heading}` : ranges}\n${lines.join('\n')}`;
}

const namesOf = ({path, fromPath = path}: FileChange) => [quoted(`a/${fromPath}`), quoted(`b/${path}`)] as const;

export const fileHeader = (file: FileChange): string[] => [
	`diff --git ${namesOf(file).join(' ')}`,
	...modeAndMoveLines(file),
];

export function nameLines(file: FileChange): string[] {
	const [from, to] = namesOf(file);
	// The tab tells `patch` where a name with spaces ends.
	const label = (name: string, exists: boolean) => (exists ? name + (name.includes(' ') ? '\t' : '') : '/dev/null');
	return [`--- ${label(from, file.change !== 'create')}`, `+++ ${label(to, file.change !== 'delete')}`];
}

export function unifiedDiff(diff: FileDiff): string {
	const byCell = diff.isProjected ? ['shown by cell; --raw gives a patch that applies'] : [];
	const notes = [...byCell, ...diff.notes].map(note => `# ${note.replaceAll('\n', '\n# ')}`);
	const body = diff.hunks.length > 0 ? [...nameLines(diff), ...diff.hunks.map(hunkText)] : [];
	return `${[...notes, ...fileHeader(diff), ...body].join('\n')}\n`;
}
