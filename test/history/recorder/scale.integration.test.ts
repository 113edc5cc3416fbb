import {appendFileSync, chmodSync, existsSync, readFileSync, rmSync, utimesSync} from 'node:fs';
import {expect, test} from 'vitest';
import {treeOf, watchedProject} from '../../support/recorder.js';

const QUEUE_SIZE = '/proc/sys/fs/inotify/max_queued_events';

test('after 5,000 files are rewritten at once, one rewind gives the same hashes and modes', async () => {
	const paths = Array.from({length: 5000}, (_, at) => `src/${at % 70}/file-${at}.ts`);
	const {project, recorder} = await watchedProject(Object.fromEntries(paths.map(path => [path, `// ${path}\n`])));
	const before = treeOf(project.root);
	for (const [at, path] of paths.entries()) {
		appendFileSync(project.path(path), `export const n = ${at};\n`);
		if (at % 7 === 0) chmodSync(project.path(path), 0o755);
	}
	await recorder.editsArrive(5000);
	expect(recorder.edits().filter(edit => edit.lines.added === 1 && edit.lines.removed === 0)).toHaveLength(5000);
	const {plan} = await recorder.run({kind: 'rewind', editId: 0});
	expect(plan.files).toHaveLength(5000);
	expect(treeOf(project.root)).toEqual(before);
	await recorder.catchUp();
	expect(recorder.edits()).toHaveLength(10_000);
});

test('changes whose events were lost in an overflow are found unasked, and rewound', async () => {
	const {project, recorder} = await watchedProject({x: 'x', y: 'y', 'lib/a': 'a', 'lib/b': 'b', 'old/c': 'c'});
	const before = treeOf(project.root);
	project.write('lib/a', 'seen');
	await recorder.editsArrive(1);

	// This thread is the recorder's too, so nothing drains the kernel's queue until the loop is over.
	const queueSize = existsSync(QUEUE_SIZE) ? Number(readFileSync(QUEUE_SIZE, 'utf8')) : 16_384;
	for (let event = 0; event < queueSize + 100; event++)
		utimesSync(project.path(event % 2 ? 'x' : 'y'), event, event);
	project.write('lib/b', 'unheard');
	project.write('made/deep/d', 'd');
	chmodSync(project.path('lib/a'), 0o600);
	rmSync(project.path('old'), {recursive: true});

	await recorder.editsArrive(5);
	project.write('made/deep/d', 'later');
	await recorder.editsArrive(6);
	await recorder.run({kind: 'rewind', editId: 0});
	expect(treeOf(project.root)).toEqual(before);
});
