import {relative} from 'node:path';
import {expect, test} from 'vitest';
import {ProjectFiles} from '../../../source/checks/files/project-files.js';
import {addedRules} from '../../../source/languages/biome/cross-file.js';
import {diagnosticsInReport} from '../../../source/languages/biome/reports.js';
import {biomeRuns, widestRuns} from '../../../source/languages/biome/runs.js';
import {testProject} from '../../support/project.js';

function runsFor(...scripts) {
	const {root} = testProject({'package.json': JSON.stringify({scripts: {...scripts}})});
	return widestRuns(biomeRuns(new ProjectFiles(root, ['package.json']), [''])).map(
		({verb, flags, targets, command}) =>
			[
				verb,
				...flags,
				...targets.map(path => relative(root, path) || '.'),
				...command.unfollowed.map(word => `?${word}`),
			].join(' '),
	);
}

test.for([
	[[], ['lint .']],
	[['biome format --write .'], ['lint .']],
	[['biome format src'], ['format src', 'lint .']],
	[['biome lint src', 'biome check', 'biome ci .'], ['check .']],
	[['biome check --write --unsafe --line-width 100 --vcs-enabled=true src'], ['lint --vcs-enabled=true src']],
	[
		['biome ci --formatter-enabled=false --reporter-file out.txt --log-file=log'],
		['ci --formatter-enabled=false .'],
	],
	[['biome lint --suppress --reason old'], ['lint .']],
	[['biome check --staged', 'biome lint src'], ['lint src']],
	[['biome check --changed --since main'], ['check .']],
	[['biome lint --future src'], ['lint src ?--future']],
	[['biome lint .. ../other'], ['lint .']],
	[['biome migrate --write'], ['lint .']],
])('the scripts %j amount to %j', ([scripts, runs]) => {
	expect(runsFor(...scripts)).toEqual(runs);
});

test.for([
	[{rules: {recommended: true, style: {useConst: 'off', noEnum: {level: 'warn'}}}}, ['noEnum']],
	[{domains: {react: 'all', project: 'none'}}, []],
	[{domains: {types: 'recommended'}}, ['*']],
	[{rules: {preset: 'all'}}, ['*']],
	[{rules: {nursery: 'warn'}}, ['*']],
])('the settings %j add the rules %j', ([linter, rules]) => {
	expect(addedRules([{linter}], [])).toEqual(rules);
});

test('reads the report of Biome 2.3 and earlier, which counts bytes', () => {
	const project = testProject({'a.js': '\ufeff\r\n/* é😀 */ debugger;'});
	const location = {path: {file: 'a.js'}, span: [18, 27]};
	const diagnostics = [{category: 'lint/a', severity: 'warning', description: 'No.', message: [], location}];
	expect(diagnosticsInReport(JSON.stringify({diagnostics}), project.root).get(project.path('a.js'))).toMatchObject([
		{message: 'No.', severity: 2, range: {start: {line: 1, character: 10}, end: {line: 1, character: 19}}},
	]);
});
