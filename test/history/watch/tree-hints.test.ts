import {expect, test} from 'vitest';
import {treeHints} from '../../../source/history/watch/tree-hints.js';
import {testProject} from '../../support/project.js';

test('one recursive watch tells of the files in the folders that are wanted', async () => {
	const project = testProject({'src/deep/a.ts': '', 'node_modules/b.js': ''});
	const hinted = new Set();
	const hints = treeHints(project.root, {
		wants: folder => !folder.startsWith('node_modules'),
		onHint: path => hinted.add(path),
		onDoubt() {},
		onFailure: error => expect.unreachable(error.message),
	});
	project.beforeRemoval(() => hints.close());
	function writeAndLook() {
		for (const path of ['node_modules/b.js', 'src/deep/a.ts']) project.write(path, 'changed');
		return [...hinted];
	}
	await expect.poll(writeAndLook).toContain('src/deep/a.ts');
	expect(hinted.has('node_modules/b.js')).toBe(false);
});
