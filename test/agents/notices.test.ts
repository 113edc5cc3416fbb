import {expect, test} from 'vitest';
import {sidelight} from '../support/command.js';
import {mistyped, SHOP} from '../support/shop.js';
import {inTurn, NO_CHECKERS, NODE_TESTS} from '../turns/in-turn.js';

test('a file is headed by its path only where its base name is ambiguous', async () => {
	const {agent} = await inTurn({...SHOP, 'src/100% é/index.ts': '', 'src/index.ts': ''});
	const {told} = await agent.bash(`echo "${mistyped('a').trim()}" | tee src/*/index.ts src/only.ts`);
	expect(told.match(/^\S.*:$/gm).slice(1)).toEqual(['src/100% é/index.ts:', 'only.ts:']);
	expect(told).toMatch(/<\/new-diagnostics>$/);
});

test('an undo after a bisect says which test it mends, once', async () => {
	const {agent, project} = await inTurn(NODE_TESTS, NO_CHECKERS);
	await agent.edit('price.mjs', '>= 50', '> 50');
	await agent.write('notes.txt', 'a\n');
	expect((await sidelight(project, ['bisect', '--', 'node', '--test'])).stdout).toContain('#1 made it fail');
	await sidelight(project, ['undo', 'notes.txt']);
	expect((await agent.bash('true')).told).not.toContain('mends');
	await sidelight(project, ['undo', '--edit', '1']);
	expect((await agent.bash('true')).told).toContain('that undo mends test "ships free from 50"');
	await agent.edit('price.mjs', '- 1', '- 2');
	await sidelight(project, ['undo', 'price.mjs']);
	expect((await agent.bash('true')).told).toMatch(/^sidelight: the user undid changes in price.mjs[^\n]*$/);
});
