import {mkdirSync, renameSync, rmSync, statSync, symlinkSync, utimesSync} from 'node:fs';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {InputSet} from '../../../source/checks/inputs/input-set.js';
import {testProject} from '../../support/project.js';

function inputsOf(files, since = Number.POSITIVE_INFINITY) {
	const project = testProject(files);
	const options = {project: project.root, since, isWatchedElsewhere: () => false};
	const set = new InputSet(options);
	const changes = (of = set) => {
		Array.from(of.sweep());
		return of
			.takeChanges()
			.map(({path, kind}) => `${kind} ${path}`)
			.sort();
	};
	return {project, set, options, changes};
}

const EVERYTHING = {effect: 'recheck', enters: () => true, holds: () => true};

test('reports exactly the files that differ, however fast they are written', () => {
	const path = fc.constantFrom('a', 'b/c', 'b/d/e', '../f');
	const steps = fc.array(fc.array(fc.tuple(path, fc.constantFrom('1', '2', null)), {maxLength: 3}), {
		maxLength: 12,
	});
	fc.assert(
		fc.property(steps, batches => {
			const {project, set, changes} = inputsOf({});
			set.optional(['a', 'b/c', 'b/d/e', '../f'].map(project.path), 'recheck');
			let before = {};
			for (const batch of batches) {
				const now = {...before, ...Object.fromEntries(batch)};
				for (const [name, text] of batch) {
					if (text === null) rmSync(project.path(name), {force: true});
					else project.write(name, text);
				}
				const reported = changes().map(change => change.split(' ')[1]);
				const differing = Object.keys(now).filter(name => (before[name] ?? null) !== now[name]);
				expect(reported).toEqual(expect.arrayContaining(differing));
				expect(batch.map(([name]) => name)).toEqual(expect.arrayContaining(reported));
				before = now;
			}
		}),
	);
});

test('sees a write that keeps size and time, and a link that starts to lead somewhere', () => {
	const {project, set, changes} = inputsOf({a: '1'});
	symlinkSync('../later/target', project.path('link'));
	set.optional(['a', 'link/b'].map(project.path), 'recheck');
	const {atime, mtime} = statSync(project.path('a'));
	project.write('a', '2');
	utimesSync(project.path('a'), atime, mtime);
	project.write('../later/target/b', '');
	expect(changes()).toEqual(['changed a', 'created link/b']);
});

test('a lookup counts only when it comes, goes or is replaced', () => {
	const {project, set, changes} = inputsOf({'folder/a': '', file: '', 'other/a': ''});
	set.lookups(['folder', 'file', 'deep/missing'].map(project.path), 'restart');
	project.write('folder/b', '');
	project.write('file', 'more');
	project.write('deep/other', '');
	expect(changes()).toEqual([]);
	rmSync(project.path('folder'), {recursive: true});
	renameSync(project.path('other'), project.path('folder'));
	mkdirSync(project.path('deep/missing'));
	expect(changes()).toEqual(['changed folder', 'created deep/missing']);
});

test('searches a folder that is made later, and not round a link to itself', () => {
	const {project, set, changes} = inputsOf({});
	set.folder(project.path('lib'), EVERYTHING);
	project.write('lib/deep/a', '');
	symlinkSync('..', project.path('lib/deep/up'));
	expect(changes()).toEqual(['created lib/deep/a']);
	rmSync(project.path('lib'), {recursive: true});
	expect(changes()).toEqual(['deleted lib/deep/a']);
});

test('an input that may have changed after the tool read it is reported once, whatever the clock says', () => {
	const {project, set, options, changes} = inputsOf({a: ''}, 0);
	const paths = ['a', 'gone'].map(project.path);
	set.read(paths, 'restart');
	expect(changes()).toEqual(['created a', 'deleted gone']);
	const next = new InputSet(options, set);
	next.read(paths, 'restart');
	expect(changes(next)).toEqual([]);
});

test('a relative path is refused by name, since only its tool knows what it is relative to', () => {
	const {set} = inputsOf({'a.json': '{}'});
	expect(() => set.optional(['a.json'], 'recheck')).toThrow(
		'An input needs an absolute path, and "a.json" is not one.',
	);
});
