import {expect, test} from 'vitest';
import {byLsof} from '../../source/system/open-files.js';
import {writerOf} from '../support/open-writer.js';
import {testProject} from '../support/project.js';
import {need} from '../support/servers.js';

test('lsof finds the file that a program is writing, as on macOS', async context => {
	need(context, 'lsof');
	const project = testProject({'quiet é.txt': ''});
	await writerOf(project, 'open é.txt');
	expect(byLsof(new Set(['open é.txt', 'quiet é.txt'].map(project.path)))).toEqual([project.path('open é.txt')]);
});
