import {rmSync} from 'node:fs';
import {expect, test} from 'vitest';
import {sidelight, startWatch} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {testProject} from '../support/project.js';
import {linkPackages} from '../support/tool-packages.js';
import {writeConfig} from '../support/user-config.js';
import {needPackages, tsconfig} from '../support/web-project.js';

/** Its rule does not return for as long as a file is there. */
const CONFIG = `import {existsSync} from 'node:fs';
const hold = {create() {
	while (existsSync('node_modules/.tmp')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
	return {};
}};
export default [{files: ['src/*.js'], plugins: {test: {rules: {hold}}}, rules: {'test/hold': 2, 'no-debugger': 2}}];\n`;

test("a linter that is still at work does not hold back the compiler's errors, and its own follow", async context => {
	needPackages(context, 'eslint-9');
	const project = testProject({
		'package.json': '{"type": "module"}',
		'tsconfig.json': tsconfig({checkJs: true}),
		'eslint.config.js': CONFIG,
		'src/a.js': 'export const n = 1;\n',
	});
	linkPackages(project, 'eslint-9');
	writeConfig(project, {hookBudgetSeconds: 50});
	await startWatch(project);
	const agent = hookedAgent(project);

	project.write('node_modules/.tmp', '');
	const {told} = await agent.write('src/a.js', 'debugger;\nexport const n = absent;\n');
	expect(told).toMatch(/Cannot find name 'absent'.*the linter has not finished/s);
	expect(told).not.toContain('no-debugger');

	rmSync(project.path('node_modules/.tmp'));
	await sidelight(project, ['check']);
	const later = await agent.bash('true');
	expect(later.told).toContain('no-debugger');
	expect(later.told).not.toMatch(/absent|not finished/);
});
