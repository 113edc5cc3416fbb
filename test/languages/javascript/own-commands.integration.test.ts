import {describe, expect, test} from 'vitest';
import {runTool} from '../../support/tool-commands.js';
import {startWeb} from '../../support/web-project.js';

const LIMIT = {timeout: 240_000};
const RULES = {'no-debugger': 'error', 'no-var': 'warn'};
const flat = (...configs) => `export default ${JSON.stringify(configs)};\n`;
const manifest = lint => JSON.stringify({type: 'module', scripts: {lint}});

/** `errors` also checks that there are some exactly when the project's own script fails. */
function startLinted(context, part, lint, files) {
	const web = startWeb(context, part, {'package.json': manifest(lint), ...files}, {disabled: ['typescript']});
	const shell = line =>
		runTool(web.project, web.project.root, ['sh', '-c', `PATH="$PWD/node_modules/.bin:$PATH"; ${line}`], {
			NX_DAEMON: 'false',
		});
	async function errors(edits) {
		if (edits) await web.servers.whenChecked(web.edit(edits));
		const found = await web.settled();
		expect((await shell(lint)).code !== 0).toBe(found.length > 0);
		return found;
	}
	return {...web, errors, shell};
}

describe('ESLint', () => {
	test('is run plainly until the folder of its only call is there', LIMIT, async context => {
		const {settled, after} = startLinted(context, 'eslint-9', 'cd app && eslint . --rule "eqeqeq: error"', {
			'eslint.config.js': flat({rules: RULES}),
			'a.js': 'debugger;\n',
		});
		expect(await settled()).toEqual(['a.js:1:1 no-debugger']);
		expect(await after({'app/b.js': '1 == 2;\n'})).toEqual(['app/b.js:1:3 eqeqeq']);
	});

	test(
		'follows each call with its own config, rules, folder and variables, in one process',
		LIMIT,
		async context => {
			const lint =
				'eslint src --rule "no-debugger: off" && STRICT=1 eslint -c config/tests.js test && cd tools && eslint --no-inline-config .';
			const {errors, running} = startLinted(context, 'eslint-9', lint, {
				'eslint.config.js': flat({rules: RULES}),
				'config/tests.js': "export default [{rules: {eqeqeq: process.env.STRICT ? 'error' : 'off'}}];\n",
				'src/a.js': 'debugger;\n',
				'test/a.js': 'debugger;\n',
				'tools/a.js': '',
				'other.js': 'debugger;\n',
			});
			expect(await errors()).toEqual([]);
			expect(running()).toEqual(['eslint:']);
			expect(await errors({'test/a.js': '1 == 2;\n', 'tools/a.js': 'debugger; // eslint-disable-line\n'})).toEqual([
				'test/a.js:1:3 eqeqeq',
				'tools/a.js:1:1 no-debugger',
			]);
		},
	);

	test(
		'runs where its only config is the one that a script names, and names a flag that it does not follow',
		LIMIT,
		async context => {
			const files = {'config/lint.js': flat({rules: RULES}), 'src/a.js': 'debugger;\n'};
			const {errors, reasons, servers, edit} = startLinted(context, 'web', 'eslint -c config/lint.js src', files);
			expect(await errors()).toEqual(['src/a.js:1:1 no-debugger']);
			await servers.whenChecked(edit({'package.json': manifest('eslint -c config/lint.js src --global=a')}));
			expect(reasons()).toEqual([
				expect.stringMatching(/^"lint" in package.json gives eslint --global, which sidelight does not follow/),
			]);
		},
	);

	test(
		'takes suppressions from where the script says, and fails as it does on one that is left over',
		LIMIT,
		async context => {
			const {errors} = startLinted(context, 'web', 'eslint . --suppressions-location config/known.json', {
				'eslint.config.js': flat({rules: RULES}),
				'config/known.json': JSON.stringify({'a.js': {'no-debugger': {count: 1}}}),
				'a.js': 'debugger;\n',
			});
			expect(await errors()).toEqual([]);
			expect(await errors({'a.js': '\n'})).toEqual(['a.js:1:1 unused-suppression']);
		},
	);

	test("with Nx's rules, is incomplete until nx has written a graph that still holds", LIMIT, async context => {
		const library = (name, tag) => JSON.stringify({name, projectType: 'library', tags: [tag]});
		const depConstraints = [{sourceTag: 'front', onlyDependOnLibsWithTags: ['front']}];
		const config = `import nx from '@nx/eslint-plugin';\nimport ts from 'typescript-eslint';
export default [{files: ['libs/**/*.ts'], languageOptions: {parser: ts.parser}, plugins: {'@nx': nx},
	rules: {'@nx/enforce-module-boundaries': [2, ${JSON.stringify({depConstraints})}]}}];\n`;
		const {servers, edit, reasons, errors, shell} = startLinted(context, 'nx', 'eslint libs', {
			'.gitignore': 'node_modules\n.nx\n',
			'nx.json': '{}',
			'tsconfig.base.json': '{"compilerOptions": {"baseUrl": ".", "paths": {"@shop/db": ["libs/db/index.ts"]}}}',
			'eslint.config.js': config,
			'libs/ui/project.json': library('ui', 'front'),
			'libs/db/project.json': library('db', 'back'),
			'libs/ui/index.ts': "import {rows} from '@shop/db';\nexport const shown = rows;\n",
			'libs/db/index.ts': 'export const rows = 1;\n',
		});
		await servers.whenChecked(0);
		expect(reasons()).toEqual([
			expect.stringMatching(/graph, which is not written yet; run "npx nx show projects"/),
		]);
		expect(await shell('nx show projects')).toMatchObject({code: 0});
		await servers.sweepInputs();
		expect(await errors({})).toEqual(['libs/ui/index.ts:1:1 @nx/enforce-module-boundaries']);
		await servers.whenChecked(edit({'libs/db/project.json': library('db', 'front')}));
		expect(reasons()).toEqual([expect.stringMatching(/graph is older than a project.json/)]);
	});
});

describe.for([
	['eslint', {'eslint.config.js': flat({rules: RULES})}, 'no-var'],
	[
		'oxlint',
		{'.oxlintrc.json': JSON.stringify({categories: {correctness: 'off'}, rules: RULES})},
		'eslint(no-var)',
	],
])('%s', ([linter, config, rule]) => {
	test('makes of warnings what each call does', LIMIT, async context => {
		const lint = `${linter} strict --max-warnings 0 && ${linter} lax --quiet --max-warnings 1`;
		const files = {...config, 'strict/a.js': '\n', 'lax/a.js': 'var a;\n'};
		const {errors, diagnostics} = startLinted(context, 'web', lint, files);
		expect(await errors()).toEqual([]);
		expect(diagnostics()).toEqual([]);
		expect(await errors({'lax/b.js': 'var b;\n'})).toEqual(['package.json:1:1 max-warnings']);
		expect(await errors({'lax/b.js': null, 'strict/a.js': 'var c;\n'})).toEqual([`strict/a.js:1:1 ${rule}`]);
	});
});

test(
	"oxlint makes of warnings what its config says, unless the script's limit replaces that",
	LIMIT,
	async context => {
		const limited = options => ({'base.json': JSON.stringify({options})});
		const {errors, project} = startLinted(context, 'web', 'npm run --silent inner', {
			'package.json': JSON.stringify({scripts: {inner: 'oxlint'}}),
			'.oxlintrc.json': JSON.stringify({extends: ['./base.json'], categories: {correctness: 'off'}, rules: RULES}),
			...limited({denyWarnings: true}),
			'a.js': 'var a;\ndebugger;\n',
		});
		expect(await errors()).toEqual(['a.js:1:1 eslint(no-var)', 'a.js:2:1 eslint(no-debugger)']);
		expect(await errors({...limited({maxWarnings: 1}), 'a.js': 'var a;\n'})).toEqual([]);
		expect(await errors({'b.js': 'var b;\n'})).toEqual(['.oxlintrc.json:1:1 max-warnings']);
		expect(
			await errors({'package.json': project.read('package.json').replace('oxlint', '$& --max-warnings 2')}),
		).toEqual([]);
	},
);
