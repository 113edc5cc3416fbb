import {spawnSync} from 'node:child_process';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {sidelight} from '../../support/command.js';
import {testProject} from '../../support/project.js';
import {need} from '../../support/servers.js';

const PLUGIN = '.opencode/plugins/sidelight.js';

test("the plugin fails none of a project's linters and formatters", async context => {
	const tools = process.env.SIDELIGHT_TOOLS;
	need(context, 'the linters', tools);
	const project = testProject({'biome.json': '{}', '.prettierrc': '{"semi": false, "useTabs": true}'});
	await sidelight(project, ['init', '--for', 'opencode']);
	const web = name => join(tools, 'web/node_modules/.bin', name);
	for (const [program, ...words] of [
		[web('eslint'), '--no-config-lookup', '--max-warnings=0'],
		[web('eslint'), '--no-config-lookup', '--rule=no-undef: 2'],
		[web('oxlint'), '--deny-warnings', '-D', 'suspicious'],
		['biome', 'check', '--error-on-warnings'],
		['prettier', '--check'],
	]) {
		const {status, stdout, stderr} = spawnSync(program, [...words, PLUGIN], {cwd: project.root, env: project.env});
		expect(status, `${program} ${stdout}${stderr}`).toBe(0);
	}
});
