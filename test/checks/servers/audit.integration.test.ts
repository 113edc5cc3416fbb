import {existsSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {sidelightJson, startWatch, until} from '../../support/command.js';
import {hookedAgent} from '../../support/hooked-agent.js';
import {testProject} from '../../support/project.js';
import {linkPackages} from '../../support/tool-packages.js';
import {writeConfig} from '../../support/user-config.js';
import {needPackages} from '../../support/web-project.js';

/** Its rule reads another file through a process of its own, which sidelight cannot see. */
const CONFIG = `import {execFileSync} from 'node:child_process';
const unseen = {create: context => ({Program: node => execFileSync('cat', ['b.js']).length > 0 && context.report({node, message: 'b'})})};
export default [{files: ['a.js'], plugins: {test: {rules: {unseen}}}, rules: {'test/unseen': 2}}];\n`;

async function withMissedProblem(context, config = {}) {
	needPackages(context, 'eslint-9');
	const project = testProject({
		'package.json': '{"type": "module"}',
		'eslint.config.js': CONFIG,
		'a.js': '',
		'b.js': '',
	});
	linkPackages(project, 'eslint-9');
	writeConfig(project, {disabledServers: ['typescript'], ...config});
	await startWatch(project);
	const agent = hookedAgent(project);
	await agent.write('b.js', '\n');
	const found = async (...flags) =>
		(await sidelightJson(project, ['check', ...flags])).problems.map(({path}) => path);
	expect(await found()).toEqual([]);
	return {agent, found, log: join(project.env.SIDELIGHT_STATE_DIR, 'bugs.log')};
}

test('the end of a turn brings an audit, and what it corrects is logged as a bug', async context => {
	const {agent, found, log} = await withMissedProblem(context);
	await agent.hook('Stop');
	await until(() => existsSync(log) && readFileSync(log, 'utf8'));
	expect(readFileSync(log, 'utf8')).toContain('eslint: had wrong results for a.js');
	expect(await found()).toEqual(['a.js']);
});

test('check --full forces one, also when audits are off', async context => {
	const {found} = await withMissedProblem(context, {auditPercent: 0});
	expect(await found('--full')).toEqual(['a.js']);
});
