/** Real transcripts of Codex, Gemini CLI and opencode: those in SIDELIGHT_CORPUS, and those that the clients write. */
import {cpSync, existsSync, readFileSync} from 'node:fs';
import {delimiter, join} from 'node:path';
import {expect, test} from 'vitest';
import {detailsOf} from '../../source/transcripts/step-lists.js';
import {sidelight, sidelightJson, startWatch} from '../support/command.js';
import {hasOtherClients, runOtherClient} from '../support/other-clients.js';
import {listed, projectAtHome, readerOf} from '../support/other-transcripts.js';
import {use} from '../support/real-client.js';

const {SIDELIGHT_CORPUS: corpus = ''} = process.env;
const HOMES = {codex: '.codex', gemini: '.gemini', opencode: '.local/share/opencode'};
const samples = Object.keys(HOMES)
	.flatMap(client => corpus.split(delimiter).map(folder => [client, join(folder, `${client}-home`)]))
	.filter(([, folder]) => corpus && existsSync(folder));

test.each(samples)("%s's samples are listed and exported, and each line is in a row", async (client, folder) => {
	const project = projectAtHome();
	cpSync(folder, join(project.env.HOME, HOMES[client]), {recursive: true});
	const reader = await readerOf(project, client);
	const sessions = await listed(reader, true);
	expect(sessions.length).toBeGreaterThan(0);
	for (const session of sessions) {
		const {agents} = await reader.outline(session);
		expect(agents.filter(agent => !agent.toolUseId)).toEqual([]);
		for (const ref of [session, ...agents]) {
			const words = ['export', ref.sessionId, ...(ref.agentId ? ['--agent', ref.agentId] : [])];
			for (const format of ['json', 'markdown'])
				expect(await sidelight(project, [...words, '--format', format])).toMatchObject({code: 0, stderr: ''});
			const transcript = reader.open(ref);
			await transcript.catchUp();
			const lines = new Set([...detailsOf(transcript.stepsAt(0, true))].flatMap(({lineNumbers}) => lineNumbers));
			expect(lines.size).toBe(Math.max(...lines));
			if (ref.path.endsWith('.jsonl'))
				expect(lines.size).toBeGreaterThanOrEqual(readFileSync(ref.path, 'utf8').trimEnd().split('\n').length);
		}
	}
});

const patch = lines => `tools.apply_patch(${JSON.stringify(`*** Begin Patch\n${lines}\n*** End Patch`)})`;
const WORK = {
	codex: [
		use('exec', `await ${patch('*** Update File: a.txt\n@@\n-missing\n+never')};`),
		use(
			'exec',
			`await Promise.all([${patch('*** Update File: a.txt\n@@\n-one\n+two')}, ${patch('*** Add File: b.txt\n+new')}]);`,
		),
	],
	gemini: [
		[
			...use('replace', {file_path: 'a.txt', instruction: 'Count on.', old_string: 'one', new_string: 'two'}),
			...use('write_file', {file_path: 'b.txt', content: 'new\n'}),
		],
	],
	opencode: [
		[
			...use('edit', {filePath: '$PROJECT/a.txt', oldString: 'one', newString: 'two'}),
			...use('write', {filePath: '$PROJECT/b.txt', content: 'new\n'}),
		],
	],
};

test.runIf(hasOtherClients).each(Object.keys(WORK))(
	'without hooks, %s is the exact author of its edits',
	async agent => {
		const project = projectAtHome({'a.txt': 'one\n'});
		await startWatch(project, {ready: 'ready'});
		const [first, ...rest] = WORK[agent];
		const main = [[{type: 'text', text: 'Counting.'}, ...first], ...rest, [{type: 'text', text: 'Counted.'}]];
		await runOtherClient(project, agent, {prompt: 'Count', main});

		const [session] = await sidelightJson(project, ['sessions']);
		const author = {client: agent, sessionId: session.id, certainty: 'exact'};
		for (const path of ['a.txt', 'b.txt'])
			await expect.poll(async () => (await sidelightJson(project, ['log', path]))[0]).toMatchObject({author});
		expect(await sidelightJson(project, ['why', 'a.txt:1'])).toMatchObject({
			author,
			prompt: 'Count',
			said: expect.any(String),
		});
		const {turns} = await sidelightJson(project, ['report', '--turn']);
		expect(turns).toMatchObject([{client: agent, prompt: 'Count', reply: 'Counted.', files: 2}]);
	},
);
