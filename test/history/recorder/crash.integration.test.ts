import {execFile} from 'node:child_process';
import {linkSync, statSync} from 'node:fs';
import {join} from 'node:path';
import {fileURLToPath} from 'node:url';
import {buildSync} from 'esbuild';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {testProject} from '../../support/project.js';
import {startRecorder, treeOf} from '../../support/recorder.js';
import {recorderOptions} from '../../support/recorder-options.js';
import {rounds} from '../../support/rounds.js';
import {checkout, createProject} from '../../support/scratch.js';

const text = (label, lines) => `${label}\n`.repeat(lines);
const BEFORE = {
	a: text('old a', 50),
	linked: text('old linked', 900),
	'gone/deep/b': 'b',
	c: text('old c', 5000),
	d: 'd',
};
const CHANGES = {
	a: text('new a', 70),
	linked: text('new', 700),
	'gone/deep/b': null,
	c: 'c',
	d: 'dd',
	'fresh/e': 'e',
};

function makeProject() {
	const project = createProject(BEFORE);
	linkSync(project.path('linked'), join(project.base, 'other-name'));
	return project;
}

function crash(script, project, phase, call) {
	const job = JSON.stringify({options: recorderOptions(project), files: CHANGES, phase, call});
	const env = {...project.env, NODE_PATH: join(checkout, 'node_modules')};
	return new Promise(resolve => {
		execFile(process.execPath, [script, job], {env}, (error, stdout, stderr) => {
			resolve({
				signal: error?.signal,
				stderr,
				said: stdout
					.split('\n')
					.filter(Boolean)
					.map(line => JSON.parse(line)),
			});
		});
	});
}

const KILLS = rounds(20, 100);

test('kill -9 at random points loses no announced edit and leaves no file half written', {
	timeout: 600_000,
}, async () => {
	const script = join(testProject().base, 'child.cjs');
	const entryPoints = [fileURLToPath(new URL('crashing-child.js', import.meta.url))];
	buildSync({entryPoints, outfile: script, bundle: true, platform: 'node', external: ['libsql', 'jsonc-parser']});

	// A run that is left to the end of a phase tells how many points that phase has.
	const trees = {};
	const points = [];
	for (const phase of ['start', 'record', 'undo']) {
		const project = makeProject();
		const {said} = await crash(script, project, phase, -1);
		trees[phase] = treeOf(project.root);
		for (let call = 0; call < said.at(-1).calls; call++) points.push({phase, call});
		await project.remove();
	}
	const [chosen] = fc.sample(fc.shuffledSubarray(points, {minLength: KILLS, maxLength: KILLS}), 1);
	const undoEndings = new Set();

	for (const {phase, call} of chosen) {
		const project = makeProject();
		try {
			const {signal, stderr, said} = await crash(script, project, phase, call);
			expect({signal, stderr}).toEqual({signal: 'SIGKILL', stderr: ''});
			const recorder = await startRecorder(project);
			expect(recorder.opened).toEqual({kind: 'opened'});
			expect(recorder.report().damage).toEqual([]);
			const announced = said.flatMap(message => message.edits ?? []).map(({id, path, kind}) => ({id, path, kind}));
			expect(recorder.edits().slice(0, announced.length)).toMatchObject(announced);

			const isUndone = recorder.edits().some(edit => edit.kind === 'undo');
			expect(treeOf(project.root), `${phase} ${call}`).toEqual(
				phase === 'start' || isUndone ? trees.start : trees.record,
			);
			expect(recorder.edits().filter(edit => edit.kind !== 'undo')).toHaveLength(phase === 'start' ? 0 : 6);
			expect(statSync(project.path('linked')).nlink).toBe(2);
			if (phase === 'undo') undoEndings.add(isUndone);
			if (phase === 'start') continue;
			await recorder.run(isUndone ? {kind: 'redo'} : {kind: 'rewind', editId: 0});
			expect(treeOf(project.root)).toEqual(isUndone ? trees.record : trees.start);
		} finally {
			await project.remove();
		}
	}
	expect(undoEndings).toEqual(new Set([true, false]));
});
