import {expect, test} from 'vitest';
import {testProject} from '../../support/project.js';
import {rounds} from '../../support/rounds.js';
import {linkPackages} from '../../support/tool-packages.js';
import {compilerCommand, eslint, together} from '../../support/web-commands.js';
import {compareWithOwnCommands} from '../../support/web-differential.js';
import {needPackages, tsconfig} from '../../support/web-project.js';

test('Vue and typed ESLint agree with their commands through random edits', {timeout: 900_000}, async context => {
	needPackages(context, 'web');
	const project = testProject({
		'package.json': '{"type": "module"}',
		'tsconfig.json': tsconfig(),
		'eslint.config.js': `import ts from 'typescript-eslint';
export default ts.config({files: ['src/**/*.ts'], extends: [ts.configs.recommendedTypeChecked], languageOptions: {parserOptions: {projectService: true}}});\n`,
		'src/price.ts': 'export function total(amount: number) {\n\treturn amount;\n}\n',
		'src/cart.ts': "import {total} from './price';\nexport const due = total(1).toFixed();\n",
		'src/Line.vue':
			'<script setup lang="ts">\ndefineProps<{text: string}>();\n</script>\n<template>\n<p>{{ text }}</p>\n</template>\n',
		'src/App.vue': `<script setup lang="ts">\nimport Line from './Line.vue';\nimport {due} from './cart';\n</script>\n<template>\n<Line :text="due" />\n</template>\n`,
	});
	linkPackages(project, 'web');
	const reference = together(compilerCommand('vue-tsc'), eslint('.'));
	const seed = Number(process.env.SIDELIGHT_SEED ?? 1);
	const edits = rounds(5, 10);
	const {compared, differences} = await compareWithOwnCommands(project, {reference, edits, seed});
	expect(differences).toEqual([]);
	expect(compared).toBeGreaterThan(rounds(3, 10));
});
