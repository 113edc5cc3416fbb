import {describe, expect, test} from 'vitest';
import {saved, startWeb, tsconfig} from '../../support/web-project.js';

const LIMIT = {timeout: 240_000};
const ONLY_LINTERS = {disabled: ['typescript']};
const RULES = {'no-debugger': 'error', 'no-var': 'warn'};
const flat = (...configs) => `export default ${JSON.stringify(configs)};\n`;

describe.for([
	['ESLint 10', 'web', {'eslint.config.js': flat({ignores: ['old']}, {rules: RULES})}],
	['ESLint 9', 'eslint-9', {'eslint.config.js': flat({ignores: ['old']}, {rules: RULES})}],
	['ESLint 8', 'web-older', {'eslint.config.js': flat({ignores: ['old']}, {rules: RULES})}],
	['ESLint 9, legacy', 'eslint-9', {'.eslintrc.json': JSON.stringify({rules: RULES}), '.eslintignore': 'old\n'}],
	[
		'ESLint 8, legacy',
		'web-older',
		{'package.json': JSON.stringify({eslintConfig: {rules: RULES, ignorePatterns: ['old']}})},
	],
	[
		'oxlint',
		'web',
		{'.oxlintrc.json': JSON.stringify({categories: {correctness: 'off'}, rules: RULES, ignorePatterns: ['old']})},
	],
])('%s', ([name, part, config]) => {
	const code = rule => (name === 'oxlint' ? `eslint(${rule})` : rule);

	test('lints what its command does, follows files and its config, and writes nothing', LIMIT, async context => {
		const files = {...config, 'src/a.js': 'var a = 1;\n', 'old/b.js': 'debugger;\n'};
		const {settled, after, written, diagnostics} = startWeb(context, part, files, ONLY_LINTERS);
		expect(await settled(3)).toEqual([`src/a.js:1:1 ${code('no-var')}`]);
		expect(diagnostics()).toMatchObject([{severity: 2}]);
		expect(await after({'src/a.js': saved('debugger;\n/* é😀 */ debugger;\n')})).toEqual(
			['1:1', '2:11'].map(place => `src/a.js:${place} ${code('no-debugger')}`),
		);
		const added = {'src/[id]/c.js': 'debugger;\n', 'old/d.js': 'debugger;\n'};
		expect(await after({'src/a.js': null, ...added})).toEqual([`src/[id]/c.js:1:1 ${code('no-debugger')}`]);
		const [[file, text]] = Object.entries(config);
		expect(await after({[file]: text.replace('"error"', '"off"')})).toEqual([]);
		expect(written().sort()).toEqual([file, ...Object.keys(added)].sort());
	});
});

describe('ESLint', () => {
	test('is never clean with a config that it cannot load, and says why', LIMIT, async context => {
		const files = {'eslint.config.js': "import 'no-such-plugin';\n", 'a.js': 'debugger;\n'};
		const {servers, reasons, after} = startWeb(context, 'web', files, ONLY_LINTERS);
		await servers.whenChecked(0);
		expect(reasons()).toEqual([
			expect.stringMatching(/^eslint cannot check the project \(Cannot find package 'no-such-plugin'/),
		]);
		expect(await after({'eslint.config.js': flat({rules: RULES})})).toEqual(['a.js:1:1 no-debugger']);
	});

	test('takes its files and its config from the lint script, and runs nothing of it', LIMIT, async context => {
		const lint = 'touch ran && eslint --fix -c "my rules.json" --ext .js,.cjs src --max-warnings 0';
		const {settled, written} = startWeb(
			context,
			'web-older',
			{
				'package.json': JSON.stringify({scripts: {lint}}),
				'.eslintrc.json': '{}',
				'my rules.json': JSON.stringify({rules: {'no-extra-semi': 'error'}}),
				'src/a.cjs': ';;\n',
				'tools/b.js': ';;\n',
			},
			ONLY_LINTERS,
		);
		expect(await settled()).toEqual(['src/a.cjs:1:1 no-extra-semi', 'src/a.cjs:1:2 no-extra-semi']);
		expect(written()).toEqual([]);
	});

	test('hides errors that are on record as suppressed, until there are more', LIMIT, async context => {
		const suppressions = JSON.stringify({'src/a.js': {'no-debugger': {count: 1}}});
		const files = {
			'eslint.config.js': flat({rules: RULES}),
			'eslint-suppressions.json': suppressions,
			'src/a.js': 'debugger;\n',
		};
		const {settled, after} = startWeb(context, 'web', files, ONLY_LINTERS);
		expect(await settled()).toEqual([]);
		expect(await after({'src/a.js': 'debugger;\ndebugger;\n'})).toHaveLength(2);
	});

	test('gives a package that lints itself a process of its own', LIMIT, async context => {
		const {settled, running} = startWeb(
			context,
			'eslint-9',
			{
				'eslint.config.js': flat({rules: RULES}),
				'a.js': 'debugger;\n',
				'shop/package.json': '{"type": "module", "scripts": {"lint": "eslint"}}',
				'shop/eslint.config.js': flat({rules: {eqeqeq: 'error'}}),
				'shop/b.js': 'debugger;\n1 == 2;\n',
			},
			ONLY_LINTERS,
		);
		expect(await settled()).toEqual(['a.js:1:1 no-debugger', 'shop/b.js:2:3 eqeqeq']);
		expect(running().sort()).toEqual(['eslint:', 'eslint:shop']);
	});

	test.for(['projectService', 'project'])(
		'with types from "%s", lints again what an edit can affect, and no more',
		LIMIT,
		async (option, context) => {
			const config = `import {appendFileSync} from 'node:fs';
import ts from 'typescript-eslint';
const log = {create: ({filename}) => (appendFileSync('node_modules/.tmp', filename.replace(/.*\\//, '') + ' '), {})};
export default [ts.configs.base, {
	files: ['src/*.ts'],
	plugins: {test: {rules: {log}}},
	languageOptions: {parserOptions: {${option}: true}},
	rules: {'test/log': 2, '@typescript-eslint/no-floating-promises': 2},
}];\n`;
			const save = (type, body = '') => `export function save(): ${type} {${body} return undefined as never; }\n`;
			const files = {
				'eslint.config.js': config,
				'tsconfig.json': tsconfig(),
				'src/save.ts': save('void'),
				'src/user.ts': "import {save} from './save';\nimport {load} from './load';\nsave();\nload();\n",
				'src/other.ts': 'export {};\n',
			};
			const {settled, after, project} = startWeb(context, 'web', files, ONLY_LINTERS);
			async function linted(edits) {
				project.write('node_modules/.tmp', '');
				return [await after(edits), project.read('node_modules/.tmp').trim()];
			}
			const floating = line => `src/user.ts:${line}:1 @typescript-eslint/no-floating-promises`;
			expect(await settled()).toEqual([]);
			expect(await linted({'src/save.ts': save('void', 'Math.random();')})).toEqual([[], 'save.ts']);
			expect(await linted({'src/save.ts': save('Promise<void>')})).toEqual([[floating(3)], 'save.ts user.ts']);
			expect(await after({'src/load.ts': 'export async function load() {}\n'})).toEqual([floating(3), floating(4)]);
			expect(await after({'src/user.ts': `${files['src/user.ts']}\n`, 'src/save.ts': save('void')})).toEqual([
				floating(4),
			]);
			expect(await after({'src/load.ts': null})).toEqual([]);
		},
	);

	test(
		'rules that follow imports see exports change, files come and go, and circles form',
		LIMIT,
		async context => {
			const config = `import plugin from 'eslint-plugin-import';
export default [{plugins: {import: plugin}, files: ['src/*.js'], languageOptions: {parserOptions: {ecmaVersion: 2022, sourceType: 'module'}},
	rules: {'import/named': 2, 'import/no-unresolved': 2, 'import/no-cycle': 2}}];\n`;
			const total = 'export const total = 1;\n';
			const files = {
				'eslint.config.js': config,
				'src/price.js': total,
				'src/cart.js': "import {total} from './price.js';\n",
			};
			const {settled, after} = startWeb(context, 'eslint-9', files, ONLY_LINTERS);
			expect(await settled()).toEqual([]);
			expect(await after({'src/price.js': 'export const sum = 1;\n'})).toEqual(['src/cart.js:1:9 import/named']);
			expect(await after({'src/price.js': null})).toEqual(['src/cart.js:1:21 import/no-unresolved']);
			expect(await after({'src/price.js': total})).toEqual([]);
			expect(await after({'src/price.js': `import {} from './other.js';\n${total}`})).toEqual([
				'src/price.js:1:16 import/no-unresolved',
			]);
			expect(await after({'src/price.js': `import cart from './cart.js';\n${total}`})).toEqual([
				'src/cart.js:1:1 import/no-cycle',
				'src/price.js:1:1 import/no-cycle',
			]);
		},
	);
});

test(
	'oxlint takes rules from the lint script, and is never clean with a config that it cannot read',
	LIMIT,
	async context => {
		const files = {
			'package.json': '{"scripts": {"lint": "oxlint --fix -D eqeqeq src"}}',
			'src/a.js': 'if (a == 2) b();\n',
			'b.js': 'if (a == 2) b();\n',
		};
		const {settled, edit, servers, reasons, written} = startWeb(context, 'web', files, ONLY_LINTERS);
		expect(await settled()).toEqual(['src/a.js:1:7 eslint(eqeqeq)']);
		expect(written()).toEqual([]);
		await servers.whenChecked(edit({'.oxlintrc.json': '{'}));
		expect(reasons()).toEqual([expect.stringMatching(/^oxlint cannot check the project \(Failed to parse/)]);
	},
);
