import {expect, test} from 'vitest';
import {ProjectFiles} from '../../../source/checks/files/project-files.js';
import {angularBuilds} from '../../../source/languages/angular/builds.js';
import {ANGULAR_WORKSPACE, angularJson} from '../../support/angular-app.js';
import {testProject} from '../../support/project.js';
import {startServers} from '../../support/servers.js';

const json = JSON.stringify;
const scripts = build => ({'package.json': json({scripts: {build}})});

test.for([
	['a build', {'web/angular.json': angularJson({tsConfig: 'app.json'})}, ['web/app.json']],
	[
		"a library's configurations",
		{
			'angular.json': angularJson(
				{},
				{builder: '@angular/build:ng-packagr', configurations: {a: {tsConfig: 'a.json'}, b: {tsConfig: 'b.json'}}},
			),
		},
		['a.json', 'b.json'],
	],
	['no tests', {'angular.json': angularJson({tsConfig: 'spec.json'}, {builder: '@angular/build:karma'})}, []],
	['no build that compiles in the browser', {'angular.json': angularJson({tsConfig: 'app.json', aot: false})}, []],
	[
		"Nx's projects and their defaults",
		{
			'nx.json': json({targetDefaults: {'@nx/angular:package': {options: {tsConfig: '{projectRoot}/lib.json'}}}}),
			'app/project.json': json({
				targets: {build: {executor: '@nx/angular:application', options: {tsConfig: 'app/a.json'}}},
			}),
			'lib/project.json': json({targets: {build: {executor: '@nx/angular:package'}}}),
			'api/project.json': json({targets: {build: {executor: '@nx/js:tsc', options: {tsConfig: 'api/a.json'}}}}),
		},
		['app/a.json', 'lib/lib.json'],
	],
	[
		'calls of ngc',
		scripts('ngc && npx ngc -p lib && ngc --project a.json --watch'),
		['a.json', 'lib/tsconfig.json', 'tsconfig.json'],
	],
	['a flag that it does not follow', scripts('ngc --strict'), ['tsconfig.json --strict']],
	[
		'a package that only has the compiler',
		{'package.json': json({devDependencies: {'@angular/compiler-cli': '20'}}), 'tsconfig.json': '{}'},
		['tsconfig.json'],
	],
])('finds %s', ([, contents, expected]) => {
	const builds = angularBuilds(new ProjectFiles(testProject(contents).root, Object.keys(contents)));
	expect(builds.map(({config, command}) => [config, ...command.unfollowed].join(' ')).sort()).toEqual(expected);
});

test('a project without its compiler is incomplete, with a next step', async () => {
	const {servers} = startServers({...ANGULAR_WORKSPACE, 'src/a.ts': ''}, {disabled: ['typescript']});
	await servers.whenChecked(0);
	expect(servers.unchecked()).toMatchObject([
		{reason: expect.stringMatching(/compiler-cli.*npm install/), incomplete: true},
	]);
});
