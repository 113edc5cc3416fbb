import {execFileSync, spawn} from 'node:child_process';
import {mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {expect, onTestFinished, test} from 'vitest';
import {textOnDisk} from '../../source/history/checked-text.js';

test('a named pipe in the place of a checked file is not read', () => {
	const folder = mkdtempSync(join(tmpdir(), 'sidelight-pipe-'));
	const pipe = join(folder, 'a.ts');
	execFileSync('mkfifo', [pipe]);
	// With a writer, reading the pipe fails the test instead of hanging it.
	const writer = spawn('sh', ['-c', 'echo piped > "$0"', pipe]);
	onTestFinished(() => {
		writer.kill();
		rmSync(folder, {recursive: true});
	});
	expect(textOnDisk(pipe).text).toBe('');
});
