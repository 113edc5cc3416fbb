import {expect, onTestFinished, test} from 'vitest';
import {MIGRATIONS} from '../../../source/history/store/schema.js';
import {Sql} from '../../../source/history/store/sql.js';
import {TestRunTable} from '../../../source/history/store/test-runs.js';
import {standingFailures} from '../../../source/model/test-failures.js';
import {printed, runsOf} from '../../support/test-runs.js';

function tableOf(runs) {
	const sql = new Sql(':memory:');
	onTestFinished(() => sql.close());
	sql.exec(MIGRATIONS.join(''));
	const table = new TestRunTable(sql);
	for (const run of runs) table.add(run);
	return table;
}

const standingIn = table => standingFailures(table.all()).map(({failures}) => failures.map(({name}) => name));

test('old runs lose their outputs and then go, but a failure that stands is kept, and no mended one returns', () => {
	const [failed, mending, other] = runsOf([
		['pytest', printed('pytest-failed'), 1],
		['pytest -k "test_db or test_each"', '2 passed in 0.1s'],
		['npm test', 'fine'],
	]);
	const later = Array.from({length: 1002}, (_, at) => ({...other, toolUseId: `later-${at}`, time: 10 + at}));
	const table = tableOf([failed, mending, ...later]);
	expect(table.all()).toHaveLength(1001);
	expect(table.all().filter(({output}) => output)).toEqual(later.slice(-100));
	expect(standingIn(table)).toEqual([['TestShipping::test_free']]);
});

test('erasing the names of tests changes nothing about which runs stand', () => {
	const table = tableOf(
		runsOf([
			['pytest', printed('pytest-quiet'), 1],
			['pytest -v tests/test_price.py', printed('pytest-passed')],
			['rspec', printed('rspec-failed'), 1],
		]),
	);
	table.keepWithoutTexts(table.all());
	expect(JSON.stringify(table.all())).not.toMatch(/free/);
	expect(standingFailures(table.all())).toMatchObject([{run: {command: 'rspec'}, failures: []}]);
});
