import {describe, expect, test} from 'vitest';
import {ProjectFiles} from '../../../../source/checks/files/project-files.js';
import {plansOf} from '../../../../source/checks/servers/plans.js';
import {typescript} from '../../../../source/languages/typescript/typescript.js';
import {testProject} from '../../../support/project.js';
import {startServers} from '../../../support/servers.js';
import {describeScripts} from './scripts-suite.js';

describe('the bundled TypeScript', () => describeScripts('bundled'));

/** Each process, with the commands that it stands for and what it does not follow of them. */
function plansFor(script, more = {}) {
	const files = {
		'package.json': JSON.stringify({scripts: {types: script}}),
		'tsconfig.json': '{"compilerOptions": {"skipLibCheck": true, "composite": true}}',
		'a.ts': '',
		...more,
	};
	return plansOf(typescript, new ProjectFiles(testProject(files).root, Object.keys(files)), []).map(
		({variant = 'main', standsFor}) =>
			`${variant}: ${standsFor.map(({text, unfollowed}) => [text, ...unfollowed].join(' !')).join('; ')}`,
	);
}

test.each([
	'tsc --noEmit --pretty false --incremental --tsBuildInfoFile .cache/info',
	'tsc -b --verbose --force',
	'tsc -p . --emitDeclarationOnly --declaration --outDir types --SKIPLIBCHECK',
	'tsgo --noEmit -w',
])('"%s" needs no more than the config', script => {
	expect(plansFor(script)).toEqual([`main: ${script}`]);
});

test('a call that checks nothing leaves the plain command', () => {
	expect(plansFor('tsc -b --clean && tsc --showConfig')).toEqual(['main: tsc --noEmit']);
});

test.each([
	['tsc @flags.txt', '@flags.txt'],
	['tsc -p gone.json', 'gone.json'],
	['tsc $(cat flags)', '$(cat flags)'],
])('what cannot be followed in "%s" is named', (script, word) => {
	expect(plansFor(script).join()).toContain(`${script} !${word}`);
});

test('a config is a side config if no script, reference or build uses it', () => {
	const configs = {
		'tsconfig.build.json': '{"references": [{"path": "lib"}]}',
		'lib/tsconfig.json': '{}',
		'web/tsconfig.json': '{}',
		'web/package.json': '{"scripts": {"build": "next build"}}',
		'play/tsconfig.json': '{}',
	};
	expect(plansFor('tsc -b tsconfig.build.json', configs)).toEqual([
		'main: tsc -b tsconfig.build.json; tsc --noEmit -p web/tsconfig.json',
		'scripts: tsc -b tsconfig.build.json',
		'side: tsc --noEmit; tsc --noEmit -p play/tsconfig.json',
	]);
	expect(plansFor('true', configs)).toEqual([expect.stringMatching(/^main: /)]);
});

test.each(['a', 'b'])("an error of the config in %s stands over the other config's hint", async strict => {
	const config = name =>
		JSON.stringify({compilerOptions: {noUnusedLocals: name === strict, lib: ['es5']}, files: ['../x.ts']});
	const {settled} = startServers({
		'a/tsconfig.json': config('a'),
		'b/tsconfig.json': config('b'),
		'x.ts': 'const unused = 1;\nexport {};\n',
	});
	expect(await settled()).toEqual(['x.ts:1:7 6133']);
});
