/** Which folder a history belongs to, and what is left when that has gone. */
import {readdirSync, readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test, vi} from 'vitest';
import {testProject} from '../../support/project.js';
import {commitAll, openRecorder, shell, startRecorder, treeOf} from '../../support/recorder.js';
import {recorderOptions} from '../../support/recorder-options.js';

const FILES = {'a.txt': 'a', 'b.txt': 'b', 'c.txt': 'c', '.env': 'KEY=first', '.gitignore': '.env\n'};
const fromAbove = (project, script) => shell({...project, root: project.base}, script);

async function edited({isRepository = true} = {}) {
	const project = testProject(FILES);
	if (isRepository) commitAll(project);
	const recorder = await startRecorder(project);
	await recorder.record(() => project.write('a.txt', 'changed'));
	return {project, recorder};
}

test.each([
	[
		'another repository with the same files',
		true,
		'cp -r shop new; rm -rf shop new/.git; mv new shop; cd shop; git init -q; git add -A; git commit -qm other',
	],
	['another folder', false, 'rm -r shop; mkdir shop; echo x > shop/x.txt'],
])(
	'%s at the old path starts a history of its own, and says where the other is',
	async (_, isRepository, script) => {
		const {project, recorder} = await edited({isRepository});
		await recorder.close();
		fromAbove(project, script);
		const next = await startRecorder(project);
		expect(next.edits()).toEqual([]);
		const [, name] = /sidelight recover (\S+)/.exec(next.health().errors[0].nextStep);
		const storeDir = join(
			project.base,
			readdirSync(project.base).find(each => each.startsWith('shop.until-')),
		);
		expect(openRecorder({...project, root: name}, {storeDir}).log()).toEqual(['modify a.txt']);
	},
);

test.each([
	['a fresh clone', true, 'git clone -q shop new; rm -rf shop; mv new shop'],
	['a copy of the folder', false, 'cp -r shop new; rm -r shop; mv new shop'],
	[
		'the same folder with a new repository',
		true,
		'cd shop; rm -rf .git; git init -q; git add -A; git commit -qm other',
	],
])('%s at the old path keeps the history', async (_, isRepository, script) => {
	const {project, recorder} = await edited({isRepository});
	await recorder.close();
	fromAbove(project, script);
	const next = await startRecorder(project);
	await next.run({kind: 'rewind', editId: 1});
	expect(project.read('a.txt')).toBe('changed');
	expect(next.log()[0]).toBe('modify a.txt');
});

test.each([
	['emptied', 'rm *.txt', true],
	['given a new repository', 'rm -rf .git; git init -q; git add -A; git commit -qm other', true],
	['filled with other files', 'rm -rf .git *.txt; echo x > x.py', false],
])('where folders have no time of birth, one that was %s is judged by its files', async (_, script, isSame) => {
	const {project, recorder} = await edited();
	await recorder.close();
	const record = join(recorderOptions(project).storeDir, 'project.json');
	writeFileSync(record, JSON.stringify({...JSON.parse(readFileSync(record, 'utf8')), identity: undefined}));
	shell(project, script);
	expect((await startRecorder(project)).log().includes('modify a.txt')).toBe(isSame);
});

test('a running recorder records nothing of a folder that has taken the place of its own', async () => {
	const {project, recorder} = await edited();
	await recorder.record(() => fromAbove(project, 'rm -rf shop; mkdir shop; echo x > shop/x.txt'));
	expect([recorder.log(), recorder.events.at(-1)]).toEqual([['modify a.txt'], {kind: 'replaced'}]);
});

test.each(['running', 'stopped'])(
	'recover leaves out what was deleted before the folder went, with the recorder %s',
	async state => {
		const {project, recorder} = await edited();
		const lastId = await recorder.record(() => shell(project, 'rm b.txt'));
		if (state === 'running') {
			recorder.callEnded();
			// A slow removal, of which a part is recorded because a checker has missed a file.
			await recorder.record(() => shell(project, 'rm c.txt'));
		} else await recorder.close();
		fromAbove(project, 'rm -rf shop');
		await recorder.close();
		const out = join(project.base, 'out');
		expect(openRecorder(project).recoverInto(out).asOf.id).toBe(lastId);
		expect(Object.keys(treeOf(out)).sort()).toEqual(['.env', '.gitignore', 'a.txt', 'c.txt']);
	},
);

test('a folder that holds the home folder is refused', async () => {
	const project = testProject({'users/me/.ssh/id': 'secret'});
	vi.stubEnv('HOME', project.path('users/me'));
	await expect(startRecorder(project)).rejects.toThrow('holds your home folder');
});
