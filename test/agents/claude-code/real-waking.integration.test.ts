import {describe, expect, test} from 'vitest';
import {sidelight, sidelightJson, until} from '../../support/command.js';
import {familyOf, processes, stillRunning} from '../../support/processes.js';
import {testProject} from '../../support/project.js';
import {hasRealClient, openClient, runClient, use} from '../../support/real-client.js';
import {committed} from '../../support/repository.js';

const writes = text => use('Bash', {command: `echo ${text} > a.txt`});
const says = text => [{type: 'text', text}];

async function hookedProject() {
	const project = committed(testProject({'a.txt': 'one\n'}));
	await sidelight(project, ['init']);
	return project;
}

describe.runIf(hasRealClient)('with the real client', () => {
	test('a comment wakes an idle session in a terminal, and the one that follows /clear', async () => {
		const project = await hookedProject();
		const main = [writes('42'), says('Written.'), writes('answer'), says('Renamed.'), says('Noted.')];
		const client = openClient(project, {main});
		const states = async () => (await sidelightJson(project, ['status'])).sessions.map(({state}) => state).sort();
		const waiters = () => {
			const family = familyOf(client.pid);
			return processes().filter(({pid, command}) => family.includes(pid) && /^\S*node .* --wait$/.test(command));
		};
		async function type(command) {
			client.press(command);
			await client.waitFor(new RegExp(`❯\\s${command}`));
			client.press('enter');
		}

		await client.waitFor('Written.', /for \d+s/);
		await sidelight(project, ['comment', 'a.txt:1', 'why 42?\nName it.']);
		await client.waitFor(/Renamed\.\s+\S+ \S+ for \d+s/);
		expect(await sidelightJson(project, ['comment'])).toMatchObject([{state: 'answered', answerEditId: 2}]);

		await type('/clear');
		await expect.poll(states).toEqual(['done', 'ended']);
		await sidelight(project, ['comment', 'a.txt:1', 'and a test']);
		await client.waitFor(/Noted\.\s+\S+ \S+ for \d+s/);
		const told = client.newsOf('main').map(news => news.match(/why 42\?\n {2}Name it\.|and a test/g));
		expect(told).toEqual([null, null, ['why 42?\n  Name it.'], null, ['and a test']]);

		const [waiter] = await until(() => waiters().length === 1 && waiters());
		await type('/exit');
		expect(await client.exited).toBe(0);
		await expect.poll(() => stillRunning([waiter.pid])).toEqual([]);
	});

	// The second is how a headless run finds things when an interactive session's command starts it.
	test.each([{}, {CLAUDE_CODE_ENTRYPOINT: 'cli', CLAUDE_CODE_SESSION_ATTENDED: '1'}])(
		'a headless session ends by itself, with %j',
		async inherited => {
			const project = await hookedProject();
			const env = {SIDELIGHT_STATE_DIR: project.env.SIDELIGHT_STATE_DIR, ...inherited};
			const {output} = await runClient(project, {env, main: [writes('42'), says('Written.')]}, {timeout: '60'});
			expect(output).toBe('Written.\n');
			expect(await sidelightJson(project, ['log'])).toMatchObject([{author: {kind: 'agent'}}]);
		},
	);
});
