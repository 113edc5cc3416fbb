import {randomUUID} from 'node:crypto';
import {readFileSync} from 'node:fs';
import {expect, test, vi} from 'vitest';
import {SubagentStarts} from '../../source/agents/authors/subagent-starts.js';
import {Checks} from '../../source/checks/checks.js';
import {ProblemLedger} from '../../source/checks/diagnostics/ledger.js';
import {checkOnce} from '../../source/engine/check-once.js';
import {Timeline} from '../../source/history/timeline.js';
import {loadConfig} from '../../source/project/config.js';
import {bugLogPath} from '../../source/system/bug-log.js';
import {sidelight} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {testProject} from '../support/project.js';
import {BROKEN_PRICE, mistyped, SHOP} from '../support/shop.js';
import {runEngine} from './running-engine.js';

const failOnce = (prototype, method) =>
	vi.spyOn(prototype, method).mockImplementationOnce(() => {
		const error = new TypeError('made up');
		// The log leaves out a stack that it has just had.
		error.stack += `\n    at ${randomUUID()}`;
		throw error;
	});

function expectOurBug({errors}) {
	expect(errors).toEqual([
		{
			cause: expect.stringMatching(/^sidelight hit a bug of its own .*made up$/),
			nextStep: `Please report it, with the end of ${bugLogPath()}.`,
		},
	]);
	expect(readFileSync(bugLogPath(), 'utf8')).toMatch(/TypeError: made up\n\s+at /);
}

test.each([
	['a result', ProblemLedger.prototype, 'report', {}],
	['a result that waits for diffs', ProblemLedger.prototype, 'report', {'src/spare.ts': 'export {};\n'}],
	['a batch of changes', Timeline.prototype, 'add', {}],
])(
	'a bug that loses %s gives no all-clear and no green moment, and checking goes on',
	async (_, owner, method, more) => {
		const project = testProject(SHOP);
		const {getModel, check, write} = await runEngine(project);
		failOnce(owner, method);
		for (const [path, content] of Object.entries({...more, 'src/price.ts': BROKEN_PRICE}))
			project.write(path, content);
		expect((await check()).status).not.toBe('clean');
		await check();
		expectOurBug(getModel());
		expect(getModel()).toMatchObject({isStoring: true, greenEditId: 0, unchecked: [{incomplete: true}]});
		expect((await hookedAgent(project).write('src/fine.ts', 'export {};\n')).told).toMatch(/not checked: .* a bug/);

		await write('src/later.ts', mistyped('later'));
		expect((await check()).problems.map(({path}) => path)).toContain('src/later.ts');
	},
);

test('a bug among the first results makes a check with no instance incomplete', async () => {
	const project = testProject({...SHOP, 'src/old.ts': mistyped('old')});
	failOnce(ProblemLedger.prototype, 'report');
	expect(await checkOnce(project.root, await loadConfig(), 60_000, {edited: []})).toMatchObject({
		status: 'incomplete',
		unchecked: [{reason: expect.stringContaining('a bug of its own')}],
	});
});

test("after a bug in finding one edit's author, later edits get theirs and events go on", async () => {
	const project = testProject({'a.txt': 'one\n'});
	const {getModel, events} = await runEngine(project);
	const agent = hookedAgent(project);
	failOnce(SubagentStarts.prototype, 'date');
	await agent.edit('a.txt', 'one', 'two');
	const {id} = await agent.edit('a.txt', 'two', 'three');
	expectOurBug(getModel());
	expect(events.findLast(({kind}) => kind === 'edit').edit.author).toMatchObject({
		toolUseId: id,
		certainty: 'exact',
	});
});

test('a bug in answering a command is told to it as ours', async () => {
	const project = testProject(SHOP);
	const {getModel} = await runEngine(project);
	failOnce(Checks.prototype, 'whenChecked');
	const {code, stderr} = await sidelight(project, ['check']);
	expect([code, stderr]).toEqual([3, expect.stringContaining('a bug of its own')]);
	expectOurBug(getModel());
});
