import {execFileSync} from 'node:child_process';
import {expect, test} from 'vitest';
import {unifiedDiff} from '../../../source/model/words/unified-diff.js';
import {testProject} from '../../support/project.js';
import {shell, treeOf, watchedProject} from '../../support/recorder.js';

const FILES = {
	'long.txt': Array.from({length: 40}, (_, at) => `${at}\n`).join(''),
	'a space é.txt': 'one\n',
	'quote"d\t.txt': 'one\n',
	'windows.txt': '\ufeffone\r\ntwo\r\n',
	'open.txt': 'one\ntwo',
};

const SCRIPT = `
	sed -i.bak -e 's/^0$/zero/' -e '/^7$/d' -e 's/^30$/thirty/' long.txt; rm long.txt.bak
	echo two >> 'a space é.txt'; echo two >> quote*; printf 'three\\r\\n' >> windows.txt; printf '\\nthree' >> open.txt
	echo new > made.txt; : > empty.txt; rm gone.txt; mv from.txt to.txt; chmod 755 run.sh`;

test.each([
	['git', 'apply'],
	['patch', '-p1', '--binary'],
])('%s takes the diffs', async (program, ...flags) => {
	const files = {...FILES, 'gone.txt': 'gone\n', 'from.txt': 'moved\n', 'run.sh': 'run\n'};
	const {project, recorder} = await watchedProject(files);
	await recorder.record(() => shell(project, SCRIPT));
	const input = recorder
		.edits()
		.map(edit => unifiedDiff(recorder.diff(edit.id)))
		.join('');
	const copy = testProject(files);
	execFileSync(program, flags, {cwd: copy.root, env: copy.env, input, stdio: 'pipe'});
	expect(treeOf(copy.root)).toEqual(treeOf(project.root));
});

test('what hunks cannot show is a note', async () => {
	const {project, recorder} = await watchedProject({image: '\0', latin: Buffer.from('é\n', 'latin1')});
	await recorder.record(() => project.write('image', '\0\0'));
	await recorder.record(() => project.write('latin', Buffer.from('è\n', 'latin1')));
	await recorder.record(() => shell(project, 'ln -s image link'));
	expect(unifiedDiff(recorder.diff(1))).toBe('# binary, 1 B → binary, 2 B\ndiff --git a/image b/image\n');
	expect(recorder.edits().map(edit => edit.lines)).toEqual([null, {added: 1, removed: 1}, {added: 0, removed: 0}]);
	expect(recorder.diff(3).notes).toEqual(['link to image']);
});
