import {existsSync} from 'node:fs';
import {join} from 'node:path';
import {describe, expect, test} from 'vitest';
import {AuditBudget} from '../../../source/checks/servers/audit-budget.js';
import {sidelight, startWatch} from '../../support/command.js';
import {testProject} from '../../support/project.js';
import {SHOP} from '../../support/shop.js';

describe('the budget', () => {
	test('waits for a long quiet, unless the turn is over', () => {
		const budget = new AuditBudget(0.05);
		expect([budget.dueAt(1000, false), budget.dueAt(1000, true)]).toEqual([301_000, 1000]);
	});

	test('keeps audits to their share, also those that were interrupted or forced', () => {
		const budget = new AuditBudget(0.05);
		budget.spend(0, 10_000);
		expect(budget.dueAt(11_000, true)).toBe(200_000);
		budget.spend(20_000, 21_000);
		expect(budget.dueAt(22_000, true)).toBe(220_000);
	});

	test('of 0 allows none', () => {
		expect(new AuditBudget(0).dueAt(0, true)).toBe(Number.POSITIVE_INFINITY);
	});
});

test("an audit of TypeScript's shortcuts that finds no difference logs nothing", async () => {
	const project = testProject(SHOP);
	await startWatch(project);
	project.write('src/price.ts', `${project.read('src/price.ts')}const wrong: number = '';\n`);
	const answers = [await sidelight(project, ['check']), await sidelight(project, ['check', '--full'])];
	expect(answers[0].code).toBe(1);
	expect(answers[1]).toEqual(answers[0]);
	expect(existsSync(join(project.env.SIDELIGHT_STATE_DIR, 'bugs.log'))).toBe(false);
});
