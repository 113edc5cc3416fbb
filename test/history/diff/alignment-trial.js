// Counts the changed files of a repository's history whose hunks are the same as git's.
// Usage: node test/history/diff/alignment-trial.js [repository] [commits]
import {execFileSync} from 'node:child_process';
import {mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {fileURLToPath} from 'node:url';
import {build} from 'esbuild';

const checkout = fileURLToPath(new URL('../../..', import.meta.url));
const [repository = checkout, commits = '300'] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'alignment-trial-'));
const outfile = join(folder, 'line-changes.mjs');
await build({entryPoints: [join(checkout, 'source/system/line-changes.ts')], outfile, bundle: true, format: 'esm'});
const {lineChanges, patienceChanges, splitLines} = await import(outfile);
rmSync(folder, {recursive: true});

/** With the whole file as context, git's patch has both versions and the sign of every line. */
function* filesOf(algorithm) {
	const flags = ['-p', '-U1000000', '--format=', '--no-renames', '--diff-filter=M', '--indent-heuristic'];
	const words = ['-C', repository, 'log', `-${commits}`, `--diff-algorithm=${algorithm}`, ...flags];
	const log = execFileSync('git', words, {encoding: 'latin1', maxBuffer: 2 ** 29 - 32});
	for (const patch of log.split(/^(?=diff --git )/m)) {
		const [, body] = patch.split(/^@@ .*\n/m);
		if (!body || body.includes('\n\\ No newline')) continue;
		const lines = splitLines(body);
		const without = sign => lines.filter(line => line[0] !== sign).map(line => line.slice(1));
		yield {before: without('+'), after: without('-'), signs: lines.map(line => line[0]).join('')};
	}
}

function signsOf(changes, length) {
	let signs = '';
	let done = 0;
	for (const {oldStart, oldEnd, newStart, newEnd} of changes) {
		signs += ' '.repeat(oldStart - done) + '-'.repeat(oldEnd - oldStart) + '+'.repeat(newEnd - newStart);
		done = oldEnd;
	}
	return signs + ' '.repeat(length - done);
}

for (const algorithm of ['myers', 'patience']) {
	const files = [...filesOf(algorithm)];
	const share = compare => {
		const same = files.filter(({before, after, signs}) => signsOf(compare(before, after), before.length) === signs);
		return `${((100 * same.length) / files.length).toFixed(1)}%`;
	};
	console.log(`${algorithm}: ${files.length} files, ${share(patienceChanges)} unslid, ${share(lineChanges)} slid`);
}
