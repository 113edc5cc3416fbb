import {expect, test} from 'vitest';
import {createAuthoredRecorder} from '../../../source/agents/authors/authored-recorder.js';
import {testProject} from '../../support/project.js';
import {recorderOptions} from '../../support/recorder-options.js';

/** The write is on record before the hook that came ahead of the call is. */
async function writeThenHooks(path, deadline) {
	const project = testProject({'a.txt': 'mine\n', '.gitignore': '*.log\n', 'a.log': 'mine\n'});
	const recorder = createAuthoredRecorder(() => {});
	project.beforeRemoval(() => recorder.close());
	recorder.open(recorderOptions(project));
	await recorder.watch();
	const call = {
		client: 'claude',
		sessionId: 's',
		agentId: null,
		toolUseId: 't',
		tool: 'Write',
		cwd: project.root,
		paths: [project.path(path)],
		effect: {kind: 'content', text: 'new\n'},
		startedAt: Date.now() - 100,
		endedAt: null,
		failed: false,
	};
	project.write(path, 'new\n');
	await recorder.catchUp();
	await recorder.callBegins(call, deadline);
	await recorder.callEnds(call);
	await recorder.callRecorded({...call, endedAt: Date.now()});
	return recorder;
}

test.for([
	['has let it go', 0, {kind: 'agent', certainty: 'exact'}],
	['still holds it', Number.POSITIVE_INFINITY, {kind: 'other'}],
])('an edit that is recorded before its call is heard of, when the hook %s', async ([, deadline, author]) => {
	expect((await writeThenHooks('a.txt', deadline)).edits()).toMatchObject([{author}]);
});

test('a write to an ignored file that came too early to be stored is noted', async () => {
	expect((await writeThenHooks('a.log', 0)).outsideWrites()).toMatchObject([{path: 'a.log', reason: 'unrecorded'}]);
});
