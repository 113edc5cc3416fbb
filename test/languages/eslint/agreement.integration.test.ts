import {test} from 'vitest';
import {expectAgreement, LIMIT, OPENED} from '../../support/expect-agreement.js';
import {projectWith, TYPED, typeChanges, using} from '../../support/web-agreement.js';
import {eslint, placeOf} from '../../support/web-commands.js';

test('ESLint agrees with its command after each change to an input', LIMIT, async context => {
	const project = projectWith(context, 'eslint', 'web', {
		...TYPED,
		'eslint.config.js': `import {readFileSync} from 'node:fs';
import preset from 'preset';
import ts from 'typescript-eslint';
import rules from './generated/rules.js';
const banned = {create: context => ({
	Identifier: node => readFileSync(import.meta.dirname + '/words.txt', 'utf8').includes(node.name) && context.report({node, message: 'banned'}),
})};
export default [{ignores: ['**/generated', '*.*']}, {...ts.configs.base, files: ['**/*.ts']}, {
	files: ['**/*.ts'],
	plugins: {own: {rules: {banned}}},
	languageOptions: {parserOptions: {projectService: true}},
	rules: {...preset, ...rules, 'own/banned': 2, '@typescript-eslint/no-floating-promises': 2},
}];\n`,
		'words.txt': '',
		'generated/rules.js': 'export default {};\n',
		'node_modules/preset/package.json': '{"type": "module", "main": "index.js"}',
		'node_modules/preset/index.js': 'export default {};\n',
		'app/src/user.ts': `${using(call => call)}\nvar same = 1 == 1;\n`,
	});
	const changes = [
		...typeChanges('Promise<number>'),
		{what: 'a module of the config', path: 'generated/rules.js', to: 'export default {eqeqeq: 2};\n'},
		{what: 'a module of the config that it refuses', path: 'generated/rules.js', to: 'export default {;\n'},
		{what: 'an installed config', path: 'node_modules/preset/index.js', to: "export default {'no-var': 2};\n"},
		{what: 'a file that a rule reads', path: 'words.txt', to: 'same'},
	];
	await expectAgreement(project, {changes, reference: eslint('.'), opened: OPENED, place: placeOf});
});
