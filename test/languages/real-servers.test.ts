import {execFileSync, spawnSync} from 'node:child_process';
import {chmodSync, readdirSync} from 'node:fs';
import {join} from 'node:path';
import {describe, expect, onTestFinished, test, vi} from 'vitest';
import {BUILT_IN} from '../../source/languages/registry.js';
import {testProject} from '../support/project.js';
import {checkout} from '../support/scratch.js';
import {need, startServers} from '../support/servers.js';

const ODD_FOLDER = 'my shop #1 100% [id] é';

function start(context, name, files, program = name, folder = ODD_FOLDER) {
	// rustup puts a stand-in on PATH even where the server is not installed.
	need(context, program, program === 'rust-analyzer' ? spawnSync(program, ['--version']).status === 0 : undefined);
	const disabled = BUILT_IN.map(adapter => adapter.name).filter(other => other !== name);
	const started = startServers(files, {disabled, name: folder});
	const written = () =>
		readdirSync(started.project.root, {recursive: true}).filter(
			path => !Object.keys(files).some(own => own.startsWith(path)),
		);
	return {...started, written};
}

const places = problems => problems.map(problem => problem.slice(0, problem.lastIndexOf(' ')));
/** As a file is really saved: with a BOM and CRLF. */
const saved = text => `\ufeff${text.replaceAll('\n', '\r\n')}`;

describe.for([
	['pyright', 'pyright-langserver'],
	['ty', 'ty'],
])('%s', ([name, program]) => {
	const price = 'def total(amount: int) -> int:\n    return amount\n';
	const files = {'pyproject.toml': '', 'price.py': price, 'cart.py': 'from price import total\n\ndue = total(1)\n'};

	test('sees a break from another file, and sees it clear', async context => {
		const {settled, after, written} = start(context, name, files, program);
		expect(await settled()).toEqual([]);
		expect(places(await after({'price.py': price.replace('int)', 'int, tax: int)')}))).toEqual(['cart.py:3:7']);
		expect(await after({'price.py': price})).toEqual([]);
		expect(written()).toEqual([]);
	});

	test('follows created and deleted files', async context => {
		const {settled, after} = start(context, name, files, program);
		await settled();
		expect(places(await after({'new/deep/a b.py': 'n: int = ""\n'}))).toEqual(['new/deep/a b.py:1:10']);
		expect(places(await after({'new/deep/a b.py': null, 'price.py': null}))).toEqual(['cart.py:1:6']);
		expect(await after({'price.py': price})).toEqual([]);
	});

	test('counts columns in UTF-16 units, and none for a BOM', async context => {
		const {settled} = start(context, name, {'a.py': saved('n: int = ""\ns = "é😀"; m: int = ""\n')}, program);
		expect(places(await settled())).toEqual(['a.py:1:10', 'a.py:2:21']);
	});

	test('owns up to an excluded file, and knows which files a change can affect', async context => {
		const excluding = `[tool.${name === 'ty' ? 'ty.src' : name}]\nexclude = ["old"]\n`;
		const all = {...files, 'pyproject.toml': excluding, 'old/a.py': '', 'other.py': '', 'due.py': 'import cart\n'};
		const {settled, after, servers} = start(context, name, all, program, 'shop');
		await settled();
		await after({'old/a.py': 'n: int = ""\n'});
		expect(['old/a.py', 'other.py'].map(servers.whyUnchecked)).toEqual([
			expect.stringMatching(/excluded/),
			undefined,
		]);
		const affectsDue = changed => servers.canAffect(`${name}:`, changed, 'due.py');
		expect(['price.py', 'pyproject.toml', 'other.py', 'notes.json'].map(affectsDue)).toEqual([
			true,
			true,
			false,
			false,
		]);
	});

	test('follows its configuration, and is never clean with one it cannot read', async context => {
		const {settled, after, edit, servers} = start(
			context,
			name,
			{...files, 'old/a.py': 'n: int = ""\n'},
			program,
			'shop',
		);
		expect(places(await settled())).toEqual(['old/a.py:1:10']);
		const excluding = `[tool.${name === 'ty' ? 'ty.src' : name}]\nexclude = ["old"]\n`;
		expect(await after({'pyproject.toml': excluding})).toEqual([]);
		await servers.whenChecked(edit({'pyproject.toml': `${excluding}[[[`}));
		expect(servers.unchecked()).toMatchObject([{incomplete: true}]);
		expect(places(await after({'pyproject.toml': ''}))).toEqual(['old/a.py:1:10']);
	});
});

test('pyright follows an imported file that it does not check itself', async context => {
	const {settled, after, servers} = start(
		context,
		'pyright',
		{
			'pyrightconfig.json': '{"include": ["app"]}',
			'app/cart.py': 'from price import rate\n\ndue: int = rate\n',
			'price.py': 'rate = 1\nwrong: int = ""\n',
		},
		'pyright-langserver',
	);
	expect(await settled()).toEqual([]);
	for (const [rate, expected] of [
		['""', ['app/cart.py:3:12']],
		['1', []],
		['""', ['app/cart.py:3:12']],
	]) {
		expect(places(await after({'price.py': `rate = ${rate}\n`}))).toEqual(expected);
	}
	expect(servers.whyUnchecked('price.py')).toMatch(/excluded/);
});

test('ruff checks each file, and all again when its configuration changes', async context => {
	const {settled, after, written} = start(context, 'ruff', {
		'ruff.toml': '',
		'a.py': 'x = 1\n',
		'b.py': 'import os\n',
	});
	expect(await settled(3)).toEqual(['b.py:1:8 F401']);
	expect(await after({'a.py': saved('x = y\ns = "é😀" + z\n')})).toEqual(['a.py:1:5 F821', 'a.py:2:13 F821']);
	expect(await after({'a.py': 'x = 1\n', 'ruff.toml': 'lint.ignore = ["F401"]\n'}, 3)).toEqual([]);
	expect(written()).toEqual([]);
});

describe('gopls', () => {
	const price = 'package price\n\nfunc Total(sum int) int { return sum }\n';
	const files = {
		'go.mod': 'module shop\n\ngo 1.21\n',
		'price/price.go': price,
		'main.go': 'package main\n\nimport "shop/price"\n\nfunc main() { _ = price.Total(1) }\n',
	};

	test('sees a break from another package, and sees it clear', async context => {
		const {settled, after, written} = start(context, 'gopls', files);
		expect(await settled()).toEqual([]);
		expect(await after({'price/price.go': price.replace('sum int', 'sum, tax int')})).toEqual([
			'main.go:5:32 WrongArgCount',
		]);
		expect(await after({'price/price.go': price})).toEqual([]);
		expect(written()).toEqual([]);
	});

	test('checks a new package that nothing imports, and owns up to a file that is not built', async context => {
		const {settled, after, servers} = start(context, 'gopls', files);
		await settled();
		const tax = saved('package tax; var A int = ""\nvar s, B int = len("é😀"), ""\n');
		expect(places(await after({'tax/tax.go': tax}))).toEqual(['tax/tax.go:1:26', 'tax/tax.go:2:28']);
		expect(
			await after({'tax/tax.go': null, 'price/rare.go': '//go:build rare\n\npackage price\n\nvar A int = ""\n'}),
		).toEqual([]);
		expect(servers.unchecked()).toMatchObject([{language: 'go', files: 1, incomplete: false}]);
	});

	test('checks a module that go.work leaves out, and knows which packages a change can affect', async context => {
		const {settled, servers} = start(context, 'gopls', {
			...files,
			'go.work': 'go 1.21\n\nuse .\n',
			'tools/go.mod': 'module tools\n\ngo 1.21\n',
			'tools/t.go': 'package tools\n\nvar X int = ""\n',
		});
		expect(places(await settled())).toEqual(['tools/t.go:3:13']);
		expect(servers.canAffect('gopls:', 'price/price.go', 'main.go')).toBe(true);
		expect(servers.canAffect('gopls:', 'main.go', 'price/price.go')).toBe(false);
	});

	test('uses the installed toolchain that go.mod asks for', async context => {
		need(context, 'go');
		const go = execFileSync('which', ['go'], {encoding: 'utf8'}).trim();
		const tools = testProject({'go1.999.0': `#!/bin/sh\n: >"$0.used"\nGOTOOLCHAIN=local exec '${go}' "$@"\n`});
		chmodSync(tools.path('go1.999.0'), 0o755);
		vi.stubEnv('PATH', `${tools.root}:${process.env.PATH}`).stubEnv('GOTOOLCHAIN', 'auto');
		onTestFinished(() => vi.unstubAllEnvs());
		const {servers} = start(context, 'gopls', {...files, 'go.mod': `${files['go.mod']}\ntoolchain go1.999.0\n`});
		await servers.whenChecked(0);
		expect(readdirSync(tools.root)).toContain('go1.999.0.used');
	});

	test('keeps the modules of one project apart', async context => {
		const inFolder = folder => Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]);
		const {settled, after, servers} = start(context, 'gopls', Object.fromEntries(['a', 'b'].flatMap(inFolder)));
		await settled();
		expect(places(await after({'b/price/price.go': 'package price\n'}))).toEqual(['b/main.go:5:25']);
		expect(servers.statuses().map(({id}) => id)).toEqual(['gopls:a', 'gopls:b']);
	});

	test('is never clean with a go.mod that cannot be loaded', async context => {
		const {servers, problems, after} = start(context, 'gopls', {...files, 'go.mod': 'module shop\n\ngo 1.999\n'});
		await servers.whenChecked(0);
		expect([...problems(), ...servers.unchecked().filter(({incomplete}) => incomplete)]).not.toEqual([]);
		expect(await after({'go.mod': files['go.mod']})).toEqual([]);
	});
});

describe('rust-analyzer', () => {
	const price = 'pub fn total(sum: i32) -> i32 {\n    sum\n}\n';
	const main = 'mod price;\n\nfn main() {\n    price::total(1);\n}\n';
	const files = {
		'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
		'Cargo.lock': 'version = 3\n\n[[package]]\nname = "shop"\nversion = "0.1.0"\n',
		'src/main.rs': main,
		'src/price.rs': price,
	};

	test('sees a break from another file, and owns up to a file that no mod names', async context => {
		const {settled, after, written, servers} = start(context, 'rust-analyzer', files);
		expect(await settled()).toEqual([]);
		expect(await after({'src/price.rs': price.replace('i32)', 'i32, _tax: i32)')})).toEqual([
			'src/main.rs:4:5 E0061',
		]);
		expect(await after({'src/price.rs': price})).toEqual([]);
		expect(written()).toEqual([]);

		const tax = saved('pub const A: i32 = "";\n/* é😀 */ pub const B: i32 = "";\n');
		expect(await after({'src/tax.rs': tax})).toEqual([]);
		expect(servers.whyUnchecked('src/tax.rs')).toMatch(/no "mod" names it/);
		expect(await after({'src/main.rs': `${main}mod tax;\n`})).toEqual([
			'src/tax.rs:1:20 E0308',
			'src/tax.rs:2:30 E0308',
		]);
		expect(servers.unchecked()).toEqual([]);
	});

	test('checks an excluded crate, and owns up to one that cargo does not get to', async context => {
		const crate = (name, more = '') => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;
		const wrong = 'pub const N: i32 = "";\n';
		const {settled, after, servers} = start(context, 'rust-analyzer', {
			'Cargo.toml': '[workspace]\nmembers = ["base", "user"]\nexclude = ["out"]\nresolver = "2"\n',
			'base/Cargo.toml': crate('base'),
			'base/src/lib.rs': wrong,
			'user/Cargo.toml': crate('user', '[dependencies]\nbase = {path = "../base"}\n'),
			'user/src/lib.rs': wrong,
			'out/Cargo.toml': crate('out'),
			'out/src/lib.rs': wrong,
		});
		expect(places(await settled())).toEqual(['base/src/lib.rs:1:20', 'out/src/lib.rs:1:20']);
		expect(servers.whyUnchecked('user/src/lib.rs')).toMatch(/does not get as far/);
		expect(servers.unchecked()).toMatchObject([{files: 1, incomplete: true}]);
		expect(places(await after({'base/src/lib.rs': ''}))).toEqual(['out/src/lib.rs:1:20', 'user/src/lib.rs:1:20']);
		expect(servers.unchecked()).toEqual([]);
		expect(servers.canAffect('rust-analyzer:', 'base/src/lib.rs', 'user/src/lib.rs')).toBe(true);
		expect(servers.canAffect('rust-analyzer:', 'user/src/lib.rs', 'base/src/lib.rs')).toBe(false);
	});

	test('takes its results from cargo, however late the server pushes them', async context => {
		need(context, 'rust-analyzer');
		const real = execFileSync('which', ['rust-analyzer'], {encoding: 'utf8'}).trim();
		const relay = join(checkout, 'test/languages/rust/without-pushes.js');
		const tools = testProject({'rust-analyzer': `#!/bin/sh\nexec '${process.execPath}' '${relay}' '${real}'\n`});
		chmodSync(tools.path('rust-analyzer'), 0o755);
		const {settled, after, servers} = start(context, 'rust-analyzer', {...files, 'src/price.rs': ''});
		vi.stubEnv('PATH', `${tools.root}:${process.env.PATH}`);
		onTestFinished(() => vi.unstubAllEnvs());
		servers.retry();
		expect(await settled()).toEqual(['src/main.rs:4:12 E0425']);
		expect(await after({'src/price.rs': `${price}fn spare() {}\n`}, 3)).toEqual(['src/price.rs:4:4 dead_code']);
		expect(await after({'src/price.rs': price}, 3)).toEqual([]);
	});

	test('words and places each message as an editor shows it', async context => {
		const {settled, diagnostics} = start(context, 'rust-analyzer', {
			...files,
			'src/price.rs': `${price}use std::{fs, io};
macro_rules! int { ($name:ident) => { pub const $name: i32 = ""; }; }
int!(A);
pub fn same() { assert_eq!(1, ""); }
pub fn pair() -> i32 { (
"é😀", 2) }
`,
		});
		await settled();
		const at = ({line, character}) => `${line + 1}:${character + 1}`;
		const shown = diagnostics().map(({range, severity, source, code, message}) => [
			`${at(range.start)}-${at(range.end)} ${severity} ${source} ${code}`,
			message,
		]);
		expect(shown.sort()).toEqual([
			['4:11-4:13 2 rustc unused_imports', expect.stringMatching(/^unused imports.*\n.*on by default$/)],
			['4:15-4:17 2 rustc unused_imports', expect.stringMatching(/^unused imports/)],
			['5:62-5:64 1 rustc E0308', 'mismatched types\nexpected `i32`, found `&str`'],
			['7:17-7:34 1 rustc E0277', expect.stringMatching(/^can't compare.*\nthe trait/)],
			['8:24-9:10 1 rustc E0308', 'mismatched types\nexpected type `i32`\n  found tuple `(&str, {integer})`'],
		]);
	});

	test('is never clean when cargo cannot run', async context => {
		const {servers, after, edit} = start(context, 'rust-analyzer', {
			...files,
			'build.rs': 'fn main() { panic!() }\n',
		});
		await servers.whenChecked(0);
		expect(servers.unchecked()).toMatchObject([{language: 'rust', incomplete: true}]);
		expect(await after({'build.rs': 'fn main() {}\n'})).toEqual([]);
		await servers.whenChecked(
			edit({'Cargo.toml': `${files['Cargo.toml']}[dependencies]\nabsent = {path = "absent"}\n`}),
		);
		expect(servers.unchecked()).toMatchObject([{language: 'rust', incomplete: true}]);
	});
});

test('clangd sees a break through two headers, and follows its flags', async context => {
	const {settled, after, written} = start(context, 'clangd', {
		'compile_flags.txt': '-xc\n',
		'price.h': 'int total(int sum);\n',
		'shop.h': '#include "price.h"\n',
		'cart.c': '#include "shop.h"\nint due(void) { return total(1); }\n',
		'odd.c': 'int n;\n',
	});
	expect(await settled()).toEqual([]);
	expect(places(await after({'price.h': 'int total(int sum, int tax);\n'}))).toEqual(['cart.c:2:31']);
	expect(await after({'price.h': 'int total(int sum);\n'})).toEqual([]);
	expect(places(await after({'odd.c': saved('int a = B;\n/* é😀 */ int c = B;\n')}))).toEqual([
		'odd.c:1:9',
		'odd.c:2:19',
	]);
	expect(await after({'compile_flags.txt': '-xc\n-DB=1\n'})).toEqual([]);
	expect(written()).toEqual([]);
});

test("clangd places a template's error at its use, and is never clean with a config it cannot read", async context => {
	const {settled, edit, servers, diagnostics} = start(context, 'clangd', {
		'compile_flags.txt': '-xc++\n',
		'size.hpp': 'template <class T> int size(T t) { return t.size(); }\n',
		'a.cpp': saved('#include "size.hpp"\nstatic_assert(__LINE__ == 2, "");\nint n = size(1);\n'),
		'other.cpp': '',
	});
	expect(places(await settled())).toEqual(['a.cpp:3:9']);
	expect(diagnostics()[0].message).toMatch(/a\.cpp:3:9/);
	expect(['a.cpp', 'other.cpp'].map(path => servers.canAffect('clangd:', 'size.hpp', path))).toEqual([true, false]);
	for (const broken of [{'.clangd': 'CompileFlags: [\n'}, {'.clangd': null, 'compile_commands.json': '[{"file"'}]) {
		await servers.whenChecked(edit(broken));
		expect(servers.unchecked()).toMatchObject([{reason: 'clangd cannot read its configuration', incomplete: true}]);
	}
});

test("clangd finds an error in a C header's function that only its includer's macros cause", async context => {
	const {settled} = start(context, 'clangd', {
		'compile_flags.txt': '-xc\n',
		'a.h': 'static inline int f(void) {\n#ifdef WIDE\n\treturn nope;\n#endif\n\treturn 0;\n}\n',
		'a.c': '#define WIDE\n#include "a.h"\n',
	});
	expect(places(await settled())).toEqual(['a.c:2:10']);
});

describe('biome', () => {
	const config = linter => JSON.stringify({files: {includes: ['**', '!skipped']}, linter});
	const files = {
		'biome.json': config({rules: {correctness: {noUnresolvedImports: 'error'}}}),
		'price.js': 'export const total = 1;\n',
		'cart.js': "import { total } from './price.js';\nexport const due = total;\n",
		'skipped/a.js': 'debugger;\n',
		'package-lock.json': '{}',
	};

	test('sees a break from another file, and sees it clear', async context => {
		const {settled, after, written} = start(context, 'biome', files);
		expect(await settled()).toEqual([]);
		for (let again = 0; again < 3; again++) {
			expect(places(await after({'price.js': 'export const sum = 1;\n'}))).toEqual(['cart.js:1:10']);
			expect(await after({'price.js': files['price.js']})).toEqual([]);
		}
		expect(places(await after({'a.js': saved('debugger;\n/* é😀 */ debugger;\n')}))).toEqual([
			'a.js:1:1',
			'a.js:2:11',
		]);
		expect(await after({'biome.json': config({rules: {suspicious: {noDebugger: 'off'}}})})).toEqual([]);
		expect(written()).toEqual(['a.js']);
	});

	test('is never clean with a configuration it cannot read', async context => {
		const {servers} = start(context, 'biome', {...files, 'biome.json': '{"nonsense": 1}'});
		await servers.whenChecked(0);
		expect(servers.unchecked()).toMatchObject([{incomplete: true}]);
	});
});
