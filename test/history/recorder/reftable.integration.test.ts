import {delimiter, join} from 'node:path';
import {expect, test, vi} from 'vitest';
import {testProject} from '../../support/project.js';
import {commitAll, shell, startRecorder} from '../../support/recorder.js';
import {need} from '../../support/servers.js';

async function withTwoBranches(context) {
	const tools = process.env.SIDELIGHT_TOOLS;
	need(context, 'a git that has reftable', !!tools);
	const project = testProject({a: 'one\n'});
	project.env.PATH = join(tools, 'git/bin') + delimiter + project.env.PATH;
	vi.stubEnv('PATH', project.env.PATH);
	commitAll(project, '.', '--ref-format=reftable');
	shell(project, 'git switch -qc side; echo side > a; git commit -qam side; git switch -q main');
	shell(project, 'echo main > a; git commit -qam main; echo more > a; git commit -qam more');
	return {project, recorder: await startRecorder(project)};
}

test.for([
	['cherry-pick', 'side'],
	['revert', '--no-edit HEAD~'],
	['merge', 'side'],
	['rebase', 'side'],
])('an undo waits while a %s is under way', async ([verb, words], context) => {
	const {project, recorder} = await withTwoBranches(context);
	await recorder.record(() => shell(project, `! git ${verb} ${words} 2>&1`));
	expect((await recorder.run({kind: 'file', path: 'a'})).error.cause).toBe(`A ${verb} is under way on main.`);
});

test('an edit that is committed at once needs no review, and the commit is on the timeline', async context => {
	const {project, recorder} = await withTwoBranches(context);
	await recorder.record(() => shell(project, 'echo new > a; git commit -qam new'));
	expect(recorder.changedFiles({kind: 'unreviewed'}).files).toEqual([]);
	expect(recorder.headMoves().at(-1).text).toMatch(/ new$/);
});
