import {Lexer, walkTokens} from 'marked';
import {expect, test} from 'vitest';
import {sidelight, sidelightJson} from '../support/command.js';
import {git} from '../support/repository.js';
import {mistyped, SHOP} from '../support/shop.js';
import {inTurn, NO_CHECKERS, NODE_TESTS} from '../turns/in-turn.js';

const report = (project, ...words) => sidelight(project, ['report', ...words]);
const promptsOf = async (project, ...words) =>
	(await sidelightJson(project, ['report', ...words])).turns.map(({prompt}) => prompt);

test('each turn has its words, files, commits, errors, tests and concerns, with an instance and without', async () => {
	const {agent, engine, project, nextTurn} = await inTurn({...SHOP, ...NODE_TESTS});
	await agent.write('src/fine.ts', 'export const fine = 1;\n');
	await agent.run('git add -A && git commit -qm first && git commit -q --amend -m "Add fine" && node --test');
	await nextTurn('Raise the limit.\nBy a little.', 'All pass.');
	await agent.write('src/a.ts', mistyped('a'));
	await agent.edit('price.mjs', '>= 50', '> 50');
	await agent.run('node --test | tail -60');
	await agent.edit('price.test.mjs', "test('takes", "test.skip('takes");
	await agent.hook('Stop', {last_assistant_message: 'Done.'});

	const commit = git(project, 'rev-parse', 'HEAD').trim();
	const expected = {
		code: 1,
		stderr: '',
		stdout: `## ? \`Make it pass.\`

- No new errors
- ✓ Tests passed (2 passed)
- ? Another turn has a failing test or a concern
- 1 file changed
  - \`src/fine.ts\`
- 1 commit
  - ${commit.slice(0, 10)} \`Add fine\`
- 1 hunk to review

Its closing reply:

\`\`\`text
All pass.
\`\`\`

## ✖ \`Raise the limit.\`

\`\`\`text
Raise the limit.
By a little.
\`\`\`

- ✖ 1 new error left
- ✖ Tests failed (1 failed, 1 passed), and 1 edit followed
  - \`ships free from 50\`
- ! 1 concern
  - \`price.test.mjs:5: test "takes the fee off" skipped\`
- 3 files changed
  - \`price.mjs\`
  - \`price.test.mjs\`
  - \`src/a.ts\`
- 3 hunks to review

Its closing reply:

\`\`\`text
Done.
\`\`\`
`,
	};
	expect(await report(project)).toEqual(expected);
	await engine.stop();
	expect(await report(project)).toEqual(expected);
	expect((await sidelightJson(project, ['report', '--turn'])).turns).toMatchObject([
		{
			...{sessionId: 'session-1', client: 'claude', reply: 'Done.', files: 3, commits: [], errors: 1},
			...{complete: true, unreviewedHunks: 3, concerns: [{kind: 'test-skipped', line: 5, editId: 4}]},
			tests: {outcome: 'failed', passed: 1, failed: 1, skipped: 0, failures: ['ships free from 50'], editsSince: 1},
		},
	]);
});

const signsIn = async (project, ...words) => (await report(project, ...words)).stdout.match(/(?<=^## )./gm);

test('a turn whose error a later one hides has no ✓ until the person keeps that', async () => {
	const {agent, engine, project, nextTurn} = await inTurn(SHOP);
	await agent.write('src/a.ts', mistyped('a'));
	expect(await signsIn(project)).toEqual(['✖']);
	await nextTurn('Make it compile.');
	await agent.write('src/a.ts', `// @ts-ignore\n${mistyped('a')}`);
	expect(await signsIn(project)).toEqual(['?', '!']);

	await nextTurn('Only a question.');
	expect(await signsIn(project, '--turn')).toEqual(['?']);
	await engine.stop();
	expect(await signsIn(project)).toEqual(['?', '!']);
	await sidelight(project, ['keep', '--unreviewed']);
	expect(await signsIn(project, '--since', '1h')).toEqual(['✓', '✓', '✓']);
});

test('a turn whose failing test a later one skips has no ✓', async () => {
	const {agent, project, nextTurn} = await inTurn(NODE_TESTS, NO_CHECKERS);
	await agent.edit('price.mjs', '>= 50', '> 50');
	await nextTurn('Run the tests.');
	await agent.run('node --test');
	expect(await signsIn(project)).toEqual(['?', '✖']);
	expect((await sidelight(project, ['report'])).stdout.match(/^- \? Another turn has/gm)).toHaveLength(1);
	await nextTurn('Make them pass.');
	await agent.edit('price.test.mjs', "test('ships", "test.skip('ships");
	await agent.run('node --test');
	const signs = await signsIn(project, '--since', '1h');
	expect([signs[0], signs.at(-1), signs.includes('✓')]).toEqual(['?', '!', false]);
});

test.for([
	['✓', 'the same tests on the same files', agent => agent.run('node --test')],
	['?', 'fewer tests', agent => agent.run('node --test --test-name-pattern ships')],
	['?', 'other files', agent => agent.write('notes.txt', 'More.\n').then(() => agent.run('node --test'))],
])('a turn whose tests gave no result has a %s once a later turn passes %s', async ([sign, , work]) => {
	const {agent, project, nextTurn} = await inTurn({...SHOP, ...NODE_TESTS});
	await agent.write('notes.txt', 'Notes.\n');
	await agent.run('node --test | tail -1');
	expect(await signsIn(project)).toEqual(['?']);
	await nextTurn('Run them without the pipe.');
	await work(agent);
	expect(await signsIn(project, '--since', '1h')).toEqual([sign, '✓']);
});

test('with no instance, a file that has come or changed since makes it incomplete', async () => {
	const {agent, engine, project} = await inTurn(SHOP);
	await agent.write('src/fine.ts', 'export const fine = 1;\n');
	await engine.stop();
	expect(await report(project, '--turn')).toMatchObject({code: 0, stdout: expect.stringMatching(/^## ✓/)});
	for (const path of ['src/new.ts', 'src/fine.ts']) {
		project.write(path, mistyped('a'));
		const {code, stdout} = await report(project, '--turn');
		expect([code, stdout.slice(0, 4), stdout.includes(`\`${path}`)]).toEqual([3, '## ?', true]);
	}
});

test('which turns: those that need a look, the latest, or those since a moment', async () => {
	const {agent, project, nextTurn} = await inTurn(NODE_TESTS, NO_CHECKERS);
	await agent.edit('price.mjs', '>= 50', '> 50');
	await agent.run('node --test');
	git(project, 'commit', '-qam', 'Seen.');
	await nextTurn('Only a question.');
	expect(await promptsOf(project)).toEqual(['Make it pass.']);
	expect((await report(project, '--turn')).stdout).toMatch(
		/^## \? .*Also open, from other work: 1 failing test\.\n$/s,
	);

	await sidelight(project, ['mark', 'noon']);
	await nextTurn('Mend it.');
	await agent.edit('price.mjs', '> 50', '>= 50.0');
	await agent.run('node --test');
	expect([await promptsOf(project), await promptsOf(project, '--since', 'noon')]).toEqual([
		['Mend it.'],
		['Mend it.'],
	]);
	expect((await report(project, '--since', '1h')).stdout).toContain('Tests failed, and passed in a later turn');
	git(project, 'commit', '-qam', 'Seen too.');
	expect(await report(project)).toMatchObject({
		code: 0,
		stdout: '',
		stderr: expect.stringContaining('No turn needs'),
	});
	expect((await report(project, '--turn', '--since', '1h')).code).toBe(2);
});

test('outside text stays text', async () => {
	const hostile = '`a` ``` <img src=x> @everyone fixes #1 [a](http://b) \x1b[2J';
	const {agent, project, nextTurn} = await inTurn({}, {prepare() {}});
	await nextTurn(`${hostile}\n# Heading\n\`\`\`\`\n<b>`);
	await agent.write('`<b>@a\n#2.txt', 'a\n');
	await agent.hook('Stop', {last_assistant_message: `\`\`\`\n${hostile}`});
	const {stdout} = await report(project, '--turn');
	const outsideCode = [];
	walkTokens(Lexer.lex(stdout), ({type, raw, tokens, items}) => {
		if (!tokens && !items && !type.startsWith('code')) outsideCode.push(raw);
	});
	expect(outsideCode.join('')).not.toMatch(/[<@#[]|Heading/);
	expect([stdout.includes('@everyone'), stdout.includes('\x1b')]).toEqual([true, false]);
});
