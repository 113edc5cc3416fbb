import {once} from 'node:events';
import {symlinkSync} from 'node:fs';
import {relative} from 'node:path';
import {expect, test} from 'vitest';
import {FolderWatcher} from '../../../source/history/watch/folder-watcher.js';
import {testProject} from '../../support/project.js';

async function watchProject() {
	const project = testProject({'top.ts': '', 'src/deep/a.ts': '', 'node_modules/b/b.js': ''});
	symlinkSync('src', project.path('link'));
	const [asked, folders, heard] = [new Set(), new Set(), new Set()];
	const watcher = new FolderWatcher({
		followSymlinks: false,
		ignored(path, stats) {
			asked.add(relative(project.root, path));
			return path.endsWith('node_modules') || stats?.isSymbolicLink();
		},
	});
	project.beforeRemoval(() => watcher.close());
	watcher.on('addDir', path => folders.add(relative(project.root, path)));
	watcher.on('raw', (_, name) => heard.add(name));
	await once(watcher.add(project.root), 'ready');
	return {project, asked, folders, heard};
}

test('folders are found without a look at any file, and those that are ignored are left out', async () => {
	const {asked, folders} = await watchProject();
	expect([...folders].sort()).toEqual(['', 'src', 'src/deep']);
	expect([...asked].sort()).toEqual(['', 'link', 'node_modules', 'src', 'src/deep']);
});

test('files are heard of, in the first folders and in those that come later', async () => {
	const {project, heard} = await watchProject();
	function writeAndLook() {
		for (const path of ['src/deep/a.ts', 'src/new/deeper/c.ts']) project.write(path, 'changed');
		return [...heard];
	}
	await expect.poll(writeAndLook).toEqual(expect.arrayContaining(['a.ts', 'c.ts']));
});
