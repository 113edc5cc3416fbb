import {expect, test} from 'vitest';
import {testProject} from '../../support/project.js';
import {commitAll, openRecorder, shell} from '../../support/recorder.js';

test("what a running call stages just as the index is being read is not taken for the person's review", async () => {
	const project = testProject({'a.txt': 'one\n'});
	commitAll(project);
	// The first question is about HEAD. At the second the index's time has been read, and its contents have not.
	const steps = [() => {}, () => shell(project, 'git add a.txt')];
	const authors = {attach() {}, editsRecorded: () => false, isCommitUndecided: () => void steps.shift()?.()};
	const recorder = openRecorder(project, {}, authors);
	await recorder.watch();
	await recorder.record(() => project.write('a.txt', 'two\n'));

	const {files} = recorder.changedFiles({kind: 'unreviewed'});
	expect(shell(project, 'git diff --cached --name-only')).toBe('a.txt\n');
	expect(files.map(({path}) => path)).toEqual(['a.txt']);
});
