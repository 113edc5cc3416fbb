import {describe, expect, test} from 'vitest';
import {sidelight, sidelightJson} from '../../support/command.js';
import {
	CLIENTS,
	codexHooks,
	hasOtherClients,
	inScript,
	patch,
	runOtherClient,
	trustInCodex,
} from '../../support/other-clients.js';
import {testProject} from '../../support/project.js';
import {use} from '../../support/real-client.js';
import {treeOf} from '../../support/recorder.js';
import {committed} from '../../support/repository.js';
import {SHOP} from '../../support/shop.js';
import {PATIENT, writeConfig} from '../../support/user-config.js';

const {codex} = CLIENTS;
const THEIRS = {hooks: [{type: 'command', command: 'true'}]};

async function hookedProject(files, name = 'codex') {
	const project = committed(testProject(files));
	writeConfig(project, PATIENT);
	await sidelight(project, ['init', '--for', name]);
	if (name === 'codex') await trustInCodex(project);
	return project;
}

async function authorsIn(project) {
	const log = await sidelightJson(project, ['log']);
	return log.map(({path, author}) => `${path} ${author.certainty ?? author.kind}`).sort();
}

describe.runIf(hasOtherClients)('with the real client', () => {
	test('doctor agrees with Codex on whether the hooks are trusted, and the trust in other hooks is kept', async () => {
		const project = committed(testProject({'a.txt': ''}));
		const isTrusted = async () =>
			!(await sidelight(project, ['doctor'])).stdout.includes('✖ Codex skips the hooks');
		expect((await sidelight(project, ['init', '--for', 'codex'])).stderr).toContain('type /hooks');
		expect(await isTrusted()).toBe(false);

		const settings = JSON.parse(project.read('.codex/hooks.json'));
		settings.hooks.Stop.push(THEIRS);
		project.write('.codex/hooks.json', JSON.stringify(settings));
		await trustInCodex(project);
		const trusted = async () => (await codexHooks(project)).filter(({trustStatus}) => trustStatus === 'trusted');
		expect([await isTrusted(), (await trusted()).length]).toEqual([true, 11]);

		await sidelight(project, ['init', '--for', 'codex', '--no-start']);
		expect([await isTrusted(), await trusted()]).toMatchObject([false, [{command: 'true'}]]);
		await sidelight(project, ['init', '--for', 'codex', '--remove']);
		expect(await codexHooks(project)).toMatchObject([{command: 'true', trustStatus: 'trusted'}]);
	});

	test.for([
		['codex', []],
		['codex', ['-m', 'gpt-5.5']],
		['opencode', ['-m', 'mock/gpt-5-mock']],
	])('a patch of %s %j explains each file that it adds, changes, moves and deletes', async ([name, args]) => {
		const project = await hookedProject(
			{
				'crlf.txt': '\ufeffone  \r\ntwo\r\nthree\r\n',
				'no end.txt': 'a\nz',
				'gone.txt': 'bye\n',
				'old.txt': 'first\nsame\nsecond\nsame\n',
			},
			name,
		);
		const text = patch(
			...['*** Add File: é/new.txt', '+new', '+'],
			...['*** Update File: crlf.txt', '@@', '-two', '+TWO', ' three'],
			...['*** Update File: no end.txt', '@@', '-a', '+b'],
			'*** Delete File: gone.txt',
			...['*** Update File: old.txt', '*** Move to: moved.txt', '@@ second', '-same', '+other'],
		);
		const before = treeOf(project.root, '');
		const call = args.includes('gpt-5.5') ? use('apply_patch', text) : CLIENTS[name].patch(text);
		await runOtherClient(project, name, {args, main: [call]});
		const files = ['crlf.txt', 'gone.txt', 'moved.txt', 'no end.txt', 'old.txt', 'é/new.txt'];
		expect(await authorsIn(project)).toEqual(files.map(file => `${file} exact`));

		const [{author}] = await sidelightJson(project, ['log']);
		await sidelight(project, ['undo', '--step', author.toolUseId]);
		const {'.opencode/.gitignore': _, ...after} = treeOf(project.root, '');
		expect(after).toEqual(before);
	});

	test('patches that run side by side, come through the shell or fail halfway keep their edits', async () => {
		const project = await hookedProject({'a.txt': '1\n\n\n\n2\n', 'b.txt': '3\n', 'sub/file': ''});
		const change = (path, from) => patch(`*** Update File: ${path}`, '@@', `-${from}`, `+${from}${from}`);
		const both = [change('a.txt', 1), change('b.txt', 3)].map(text => inScript('apply_patch', text));
		const main = [
			use('exec', `await Promise.all([${both}]);`),
			codex.shell(`cd sub && apply_patch <<'EOF'\n${patch('*** Add File: shell.txt', '+x')}\nEOF`),
			codex.patch(patch('*** Add File: half.txt', '+x', '*** Add File: sub/file/never.txt', '+x')),
		];
		await runOtherClient(project, 'codex', {usualArgs: ['--sandbox', 'danger-full-access'], main});
		const files = ['a.txt', 'b.txt', 'half.txt', 'sub/shell.txt'];
		expect(await authorsIn(project)).toEqual(files.map(file => `${file} exact`));
	});

	test('a command that nobody waits for keeps its edits', async () => {
		const project = await hookedProject({'a.txt': ''});
		const left = inScript('exec_command', {cmd: 'echo x > server.txt; sleep 60', yield_time_ms: 300});
		await runOtherClient(project, 'codex', {main: [use('exec', `await ${left};`)]});
		expect(await authorsIn(project)).toEqual(['server.txt likely']);
	});

	test('a test script that exits with 0 has no known result where Codex has cut a failure out of its output', async () => {
		const project = await hookedProject({
			'package.json': '{"scripts": {"test": "sh all.sh"}}',
			'all.sh': 'seq 400000; node --test bad.js; seq 400000; node --test good.js',
			'bad.js': 'process.exit(1);',
			'good.js': '',
		});
		await runOtherClient(project, 'codex', {main: [codex.shell('npm test')]});
		const {turns} = await sidelightJson(project, ['report', '--turn']);
		expect(turns).toMatchObject([{tests: {outcome: 'unknown'}}]);
	});

	test('errors in a script of three bytes a character arrive whole, over several calls', async () => {
		const project = await hookedProject(SHOP);
		const lines = Array.from(
			{length: 10},
			(_, n) => `export const v${n}: '${'誤'.repeat(150)}' = '${'正'.repeat(150)}';`,
		);
		const main = [codex.write('src/wide.ts', lines.join('\n')), ...[1, 2, 3, 4].map(n => codex.shell(`echo ${n}`))];
		const news = (await runOtherClient(project, 'codex', {main})).newsOf('main').join('\n');
		expect(news.match(/✖ \[Line \d+:14\] Type '"正+.*誤+.*\[2322\]/g)).toHaveLength(10);
	});
});
