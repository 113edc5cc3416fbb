import {rmSync, symlinkSync} from 'node:fs';
import {relative} from 'node:path';
import {expect, onTestFinished, test} from 'vitest';
import {FolderWatch} from '../../../source/transcripts/files/folder-watch.js';
import {testProject} from '../../support/project.js';

function watching(project, isWanted) {
	const told = [];
	const report = (path, isFolder) => told.push(relative(project.root, path) + (isFolder ? '/' : ''));
	const watch = new FolderWatch(project.path('top'), report, isWanted);
	onTestFinished(() => watch.stop());
	return {watch, told};
}

test('reports the files of new folders, a folder that is not wanted, and one that has gone', async () => {
	const project = testProject({'top/old.txt': ''});
	const {told} = watching(project, folder => !folder.endsWith('bulk'));
	project.write('top/bulk/a.txt', '');
	project.write('top/deep/er/b.txt', '');
	await expect.poll(() => new Set(told)).toEqual(new Set(['top/bulk/', 'top/deep/er/b.txt']));
	rmSync(project.path('top/deep'), {recursive: true});
	await expect.poll(() => told).toContain('top/deep/');
});

test('follows a file elsewhere that gives no events, and reports nothing else of its folder', async () => {
	const project = testProject({'top/a.txt': '', 'far/real.txt': ''});
	symlinkSync(project.path('far/real.txt'), project.path('link.txt'));
	const {watch, told} = watching(project);
	const stop = watch.follow(project.path('link.txt'), () => told.push('followed'));
	project.write('beside.txt', '');
	project.write('far/real.txt', 'more');
	await expect.poll(() => told).toContain('followed');
	// The folder that it stops watching holds the top, which stays watched.
	stop();
	project.write('top/a.txt', 'more');
	await expect.poll(() => new Set(told)).toEqual(new Set(['followed', 'top/a.txt']));
});
