/** For what a call's hook waits. The server is held back, so a hook that waits for it says that checking goes on. */
import {rmSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {startWatch} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {testProject} from '../support/project.js';
import {stallingServer} from '../support/stalling-command.js';
import {writeConfig} from '../support/user-config.js';

const STILL_CHECKING = /^sidelight: checking is still going on[^\n]*$/;

async function withHeldServer(hookBudgetSeconds) {
	const project = testProject({'a.foo': 'fine\n', 'b.foo': 'fine\n'});
	const stall = join(project.base, 'stall');
	writeConfig(project, {hookBudgetSeconds, servers: [stallingServer(stall)]});
	const hold = () => writeFileSync(stall, '');
	hold();
	const watch = await startWatch(project, {ready: 'ready'});
	return {project, watch, agent: hookedAgent(project), hold, release: () => rmSync(stall)};
}

test('a call that changes nothing waits neither for a start nor for the edits of others', async () => {
	const {project, agent, release} = await withHeldServer(50);
	expect((await agent.bash('true')).told).toBe('');
	project.write('a.foo', 'changed\n');
	expect((await agent.bash('cat a.foo')).told).toBe('');
	const writing = agent.bash('echo BAD > b.foo');
	release();
	expect((await writing).told).toContain('That is bad.');
});

test('that checking goes on is said once, until it has settled', async () => {
	const {watch, agent, hold, release} = await withHeldServer(1);
	expect((await agent.write('a.foo', 'BAD\n')).told).toMatch(STILL_CHECKING);
	expect((await agent.bash('true')).told).toBe('');
	expect((await agent.write('b.foo', 'changed\n')).told).toBe('');
	release();
	await watch.event('settled', ({errors}) => errors === 1);
	hold();
	expect((await agent.write('b.foo', 'changed again\n')).told).toMatch(/checking is still going on/);
	release();
	await watch.event('settled', ({editId}) => editId === 3);
	expect((await agent.bash('true')).told).not.toContain('still going on');
});

test('it waits for its own edit if no answer came after that', async () => {
	const {project, watch, agent, release} = await withHeldServer(1);
	const tool_input = {file_path: project.path('a.foo'), content: 'BAD\n'};
	await agent.hook('PreToolUse', {tool_name: 'Write', tool_use_id: 'toolu_unanswered', tool_input});
	project.write('a.foo', 'BAD\n');
	await watch.event('edit');
	expect((await agent.bash('true')).told).toMatch(STILL_CHECKING);
	release();
});
