import {rmSync} from 'node:fs';
import {expect, test} from 'vitest';
import {sidelightJson, startWatch} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {testProject} from '../support/project.js';
import {BROKEN_PRICE, SHOP} from '../support/shop.js';

const CART =
	"import {total} from './price';\nimport {vat} from './tax';\nexport const cart = total(3);\nexport const due = vat(3);\n";
const TAX = 'export const vat = (net: number) => net;\n';

async function watchedShop() {
	const project = testProject({...SHOP, 'src/cart.ts': CART, 'src/tax.ts': TAX});
	const watch = await startWatch(project);
	const causes = async () => {
		const {problems} = await sidelightJson(project, ['check']);
		const log = await sidelightJson(project, ['log']);
		return problems.map(({line, editId}) => `${line} ${log.find(({id}) => id === editId).path}`);
	};
	/** Makes the changes while sidelight is stopped, so that they are sure to be checked together. */
	const together = change => {
		process.kill(watch.instancePid(), 'SIGSTOP');
		change();
		process.kill(watch.instancePid(), 'SIGCONT');
	};
	return {project, causes, together};
}

test("a harmless edit to the problem's own file is not blamed for another's break", async () => {
	const {project, causes, together} = await watchedShop();
	together(() => {
		project.write('src/price.ts', BROKEN_PRICE);
		project.write('src/cart.ts', `${CART}// A note.\nMath.abs('own');\n`);
	});
	expect(await causes()).toEqual(['3 src/price.ts', '6 src/cart.ts']);
});

test('each missing module is traced to its own deletion', async () => {
	const {project, causes, together} = await watchedShop();
	together(() => {
		for (const name of ['price', 'tax']) rmSync(project.path(`src/${name}.ts`));
	});
	expect(await causes()).toEqual(['1 src/price.ts', '2 src/tax.ts']);
});

test('subagents whose edits are checked together, and break one file, each hear of their own error alone', async () => {
	const {project, together} = await watchedShop();
	const edits = {
		'src/price.ts': BROKEN_PRICE,
		'src/tax.ts': TAX.replace('net: number', 'net: number, _rate: number'),
	};
	const calls = Object.entries(edits).map(([path, content]) => ({
		agent: hookedAgent(project, {agentId: path}),
		fields: {tool_name: 'Write', tool_use_id: path, tool_input: {file_path: project.path(path), content}},
	}));
	for (const {agent, fields} of calls) await agent.hook('PreToolUse', fields);
	together(() => {
		for (const [path, content] of Object.entries(edits)) project.write(path, content);
	});
	const told = await Promise.all(calls.map(({agent, fields}) => agent.hook('PostToolUse', fields)));
	expect(told.map(text => text.match(/Line \d/g))).toEqual([['Line 3'], ['Line 4']]);
});
