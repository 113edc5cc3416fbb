/** Many edits, a rename that stays half done for a fifth of them, and one edit that compiles and is wrong. */
import {execFileSync} from 'node:child_process';
import {existsSync, readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {sidelight, sidelightJson, startWatch} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {testProject} from '../support/project.js';
import {rounds} from '../support/rounds.js';
import {writeFiles} from '../support/scratch.js';
import {need} from '../support/servers.js';
import {treeState} from '../support/tree-state.js';

const EDITS = rounds(12, 60);
const editAt = ofSixty => Math.round((ofSixty * EDITS) / 60);
const RENAME_BEGINS = editAt(21);
const RENAME_ENDS = editAt(33);
const LIMIT = {timeout: 300_000};

async function findsGuilty(project, {library, user, comment, command, guilty}) {
	await startWatch(project);
	const change = (path, from, to) => project.write(path, project.read(path).replaceAll(from, to));
	expect(await hookedAgent(project).run(command.join(' '))).toBe(0);
	for (let id = 1; id <= EDITS; id++) {
		if (id === RENAME_BEGINS) change(library, 'ShipsFree', 'HasFreeShipping');
		else if (id === RENAME_ENDS) change(user, 'ShipsFree', 'HasFreeShipping');
		else if (id === guilty) change(library, '>= 50', '> 50');
		else project.write(library, `${project.read(library)}${comment} note ${id}\n`);
		const {status} = await sidelightJson(project, ['check']);
		expect([id, status]).toEqual([id, id >= RENAME_BEGINS && id < RENAME_ENDS ? 'problems' : 'clean']);
	}

	const before = treeState(project.root);
	const {code, stdout, stderr} = await sidelight(project, ['bisect', '--json', '--', ...command]);
	expect(code, stderr).toBe(0);
	const result = JSON.parse(stdout);
	expect(result).toMatchObject({editId: guilty, undoMends: true});
	expect(result.runs).toBeLessThanOrEqual(Math.log2(EDITS) + 4);
	expect(stderr.match(/^Run /gm)).toHaveLength(result.runs);
	expect(treeState(project.root)).toEqual(before);
	expect(await sidelightJson(project, ['log'])).toHaveLength(EDITS);
}

/** A virtual environment that sees pytest, with these files among its packages. */
function makeEnvironment(project, folder, files) {
	const python = join(process.env.SIDELIGHT_TOOLS, 'conda/bin/python');
	execFileSync(python, ['-m', 'venv', '--without-pip', '--system-site-packages', project.path(folder)]);
	const [version] = readdirSync(project.path(`${folder}/lib`));
	writeFiles(project.path(`${folder}/lib/${version}/site-packages`), files);
}

/** For the lock file. Resolving them with no network would drop the optional packages. */
const OWN_PACKAGES = `
  packages/cart: {dependencies: {'@shop/rules': {specifier: 'workspace:*', version: 'link:../rules'}}}
  packages/rules: {}
`;

test('vitest in a pnpm workspace', LIMIT, async context => {
	need(context, 'pnpm');
	const installed = name => join(process.env.SIDELIGHT_TOOLS ?? '/nowhere', 'pnpm-store', name);
	need(context, 'A store for pnpm', existsSync(installed('store')));
	const {devDependencies} = JSON.parse(readFileSync(installed('package.json'), 'utf8'));
	const manifest = fields => JSON.stringify({private: true, type: 'module', ...fields});
	const project = testProject({
		'.gitignore': 'node_modules\n',
		'package.json': manifest({scripts: {test: 'vitest run'}, devDependencies}),
		'pnpm-lock.yaml': readFileSync(installed('pnpm-lock.yaml'), 'utf8').replace(
			'importers:\n',
			`$&${OWN_PACKAGES}`,
		),
		'pnpm-workspace.yaml': 'packages: [packages/*]\n',
		'tsconfig.json':
			'{"compilerOptions": {"strict": true, "noEmit": true, "module": "preserve", "lib": ["es2022"], "types": []}, "include": ["packages/*/index.ts"]}',
		'packages/rules/package.json': manifest({name: '@shop/rules', exports: './index.ts'}),
		'packages/rules/index.ts': 'export const ShipsFree = (total: number) => total >= 50;\n\n\n\n',
		'packages/cart/package.json': manifest({name: '@shop/cart', dependencies: {'@shop/rules': 'workspace:*'}}),
		'packages/cart/index.ts':
			"import {ShipsFree} from '@shop/rules';\nexport const fee = (total: number) => (ShipsFree(total) ? 0 : 5);\n",
		'packages/cart/fee.test.js':
			"import {expect, test} from 'vitest';\nimport {fee} from './index';\ntest('fee', () => expect(fee(50)).toBe(0));\n",
	});
	const install = ['install', '--offline', '--frozen-lockfile', '--store-dir', installed('store')];
	execFileSync('pnpm', install, {cwd: project.root, env: project.env});
	const files = {library: 'packages/rules/index.ts', user: 'packages/cart/index.ts'};
	await findsGuilty(project, {...files, comment: '//', command: ['pnpm', 'test'], guilty: editAt(50)});
});

test('pytest, with an editable install that points at the live tree', LIMIT, async context => {
	for (const tool of ['pytest', 'pyright-langserver']) need(context, tool);
	const project = testProject({
		'.gitignore': '.venv\n__pycache__\n.pytest_cache\n',
		'pyproject.toml': '[project]\nname = "shop"\n[tool.pyright]\ninclude = ["src"]\n',
		'src/shop/__init__.py': '',
		'src/shop/rules.py': 'def ShipsFree(total: int) -> bool:\n    return total >= 50\n\n\n\n',
		'src/shop/cart.py':
			'from shop.rules import ShipsFree\n\n\ndef fee(total: int) -> int:\n    return 0 if ShipsFree(total) else 5\n',
		'tests/test_fee.py': 'from shop.cart import fee\n\n\ndef test_fee():\n    assert fee(50) == 0\n',
	});
	makeEnvironment(project, '.venv', {'_shop.pth': `${project.path('src')}\n`});
	const files = {library: 'src/shop/rules.py', user: 'src/shop/cart.py'};
	await findsGuilty(project, {
		...files,
		comment: '#',
		command: ['.venv/bin/python', '-m', 'pytest'],
		guilty: editAt(47),
	});
});

test.for([
	['an import hook', '.venv'],
	['an import hook', '../outside'],
	['a path', '../outside'],
])('Python, with an editable install by %s in %s', async ([way, folder], context) => {
	need(context, 'pytest');
	const project = testProject(
		{'.gitignore': '.venv\n', 'src/shop/__init__.py': '', 'src/shop/fee.py': 'FEE = 0\n'},
		'my shop',
	);
	const hook = `import importlib.util, sys
class Finder:
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        if name == 'shop':
            return importlib.util.spec_from_file_location(name, '${project.path('src/shop/__init__.py')}')
sys.meta_path.insert(0, Finder)
`;
	const install =
		way === 'a path' ? {'shop.pth': project.path('src')} : {'shop.pth': 'import shop_hook', 'shop_hook.py': hook};
	makeEnvironment(project, folder, {...install, 'sitecustomize.py': 'OWN = True\n'});
	await startWatch(project, {ready: 'ready'});
	project.write('src/shop/fee.py', 'FEE = 5\n');
	const check = 'import sitecustomize, shop.fee; assert sitecustomize.OWN and shop.fee.FEE == 0';
	const {stdout, stderr} = await sidelight(project, [
		'bisect',
		'--',
		project.path(`${folder}/bin/python`),
		'-c',
		check,
	]);
	expect(stdout, stderr).toMatch(/^#1 made it fail/);
});

test('go test', LIMIT, async context => {
	for (const tool of ['go', 'gopls']) need(context, tool);
	const project = testProject({
		'go.mod': 'module example.com/shop\n\ngo 1.21\n',
		'rules/rules.go': 'package rules\n\nfunc ShipsFree(total int) bool { return total >= 50 }\n\n\n\n',
		'cart/cart.go':
			'package cart\n\nimport "example.com/shop/rules"\n\nfunc Free(total int) bool { return rules.ShipsFree(total) }\n',
		'cart/cart_test.go':
			'package cart\n\nimport "testing"\n\nfunc TestFree(t *testing.T) {\n\tif !Free(50) {\n\t\tt.Fail()\n\t}\n}\n',
	});
	const files = {library: 'rules/rules.go', user: 'cart/cart.go'};
	const command = ['go', 'test', './...'];
	await findsGuilty(project, {...files, comment: '//', command, guilty: editAt(45)});

	// The test is loosened, so that it passes, and a new one shows the same fault.
	const strict = project.read('cart/cart_test.go');
	project.write('cart/cart_test.go', strict.replace('50', '60'));
	expect(await hookedAgent(project).run(command.join(' '))).toBe(0);
	project.write('cart/limit_test.go', strict.replace('TestFree', 'TestLimit'));
	expect(JSON.parse((await sidelight(project, ['bisect', '--json', '--', ...command])).stdout).editId).toBe(
		editAt(45),
	);
});
