import {expect, test} from 'vitest';
import {testProject} from '../../support/project.js';
import {openRecorder} from '../../support/recorder.js';

test('the files that a call is about to write are stored ahead of the rest, so that its edits can be undone', async () => {
	const many = Object.fromEntries(Array.from({length: 6500}, (_, n) => [`m/${n}.txt`, '']));
	const project = testProject({...many, '.gitignore': '*.log\n', 'm/zz.txt': 'mine\n'});
	const recorder = openRecorder(project);
	const watching = recorder.watch();
	expect(await recorder.storeFirst(['m/zz.txt', 'm/new.txt'])).toBe(true);
	expect(await recorder.storeFirst(['a.log'])).toBe(false);
	const {done, total} = recorder.events.findLast(({kind}) => kind === 'progress');
	expect(done).toBeLessThan(total);

	project.write('m/zz.txt', 'theirs\n');
	project.write('m/new.txt', 'new\n');
	await watching;
	await recorder.catchUp();
	expect(recorder.log().sort()).toEqual(['create m/new.txt', 'modify m/zz.txt']);
	await recorder.run({kind: 'rewind', editId: 0});
	expect(project.read('m/zz.txt')).toBe('mine\n');
});
