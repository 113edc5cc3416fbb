/** A committed project with a settled instance in the test's own process, in an agent's first turn. */

import {claudeCode as client} from '../../source/agents/claude-code/adapter.js';
import {mentionsIn} from '../../source/agents/mentions.js';
import {deliverHook} from '../../source/daemon/deliver-hook.js';
import {saveSessionStart, sessionStartAfter} from '../../source/daemon/session-starts.js';
import {concernWords} from '../../source/model/words/concerns.js';
import {runEngine} from '../engine/running-engine.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {testProject} from '../support/project.js';
import {committed} from '../support/repository.js';
import {PATIENT, writeConfig} from '../support/user-config.js';

/** Does what the hook's process does, without the time that it takes to start one. */
const sendTo = root => async payload => {
	const startedAt = Date.now();
	const hook = client.readHook(payload, startedAt);
	const call = hook.event?.call;
	if (call?.effect.kind === 'command') call.mentions = mentionsIn(call.effect.text, root);
	const session = sessionStartAfter(hook, startedAt);
	saveSessionStart(hook.agent, session);
	const projects = {roots: [root], home: root};
	return hook.reply(await deliverHook({client, hook, session, projects, starts: false, startedAt}));
};

export async function inTurn(files, {config = {}, prepare = committed} = {}) {
	const project = testProject(files);
	prepare(project);
	writeConfig(project, {...PATIENT, ...config});
	const engine = await runEngine(project);
	const agentAs = who => hookedAgent(project, {...who, send: sendTo(project.root)});
	const agent = agentAs({});
	await agent.hook('SessionStart', {source: 'startup'});
	await agent.hook('UserPromptSubmit', {prompt: 'Make it pass.'});

	return {
		project,
		engine,
		agent,
		agentAs,
		async nextTurn(prompt = 'Go on.', last_assistant_message = 'Done.') {
			await agent.hook('Stop', {last_assistant_message});
			return agent.hook('UserPromptSubmit', {prompt});
		},
		/** The open ones, in words. */
		concerns: async () => (await engine.check()).concerns.map(concernWords),
		async apply(request) {
			const {plan, error} = await engine.actions.plan(request, {});
			if (!plan) throw new Error(error.cause);
			await engine.actions.apply(plan, {});
		},
	};
}

export const NODE_TESTS = {
	'package.json': '{"type": "module", "scripts": {"test": "node --test"}}',
	'price.mjs': 'export const net = gross => gross - 1;\nexport const free = total => total >= 50;\n',
	'price.test.mjs': `import assert from 'node:assert';
import test from 'node:test';
import {free, net} from './price.mjs';

test('takes the fee off', () => {
	assert.equal(net(10), 9);
});

test('ships free from 50', () => {
	assert.equal(free(49), false);
	assert.equal(free(50), true);
});
`,
};

/** For tests that are not about what a checker finds. */
export const NO_CHECKERS = {
	config: {disabledServers: ['typescript', 'pyright', 'ty', 'mypy', 'ruff', 'gopls', 'go-vet', 'rust-analyzer']},
};
