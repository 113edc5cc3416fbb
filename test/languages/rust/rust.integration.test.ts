import {execFileSync} from 'node:child_process';
import {chmodSync} from 'node:fs';
import {join} from 'node:path';
import {describe, expect, test, vi} from 'vitest';
import {places, startOnly} from '../../support/one-server.js';
import {testProject} from '../../support/project.js';
import {checkout} from '../../support/scratch.js';
import {need} from '../../support/servers.js';
import {saved} from '../../support/web-project.js';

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
		const {settled, after, written, servers} = startOnly(context, 'rust-analyzer', files);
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
		const {settled, after, servers} = startOnly(context, 'rust-analyzer', {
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
		const {settled, after, servers} = startOnly(context, 'rust-analyzer', {...files, 'src/price.rs': ''});
		vi.stubEnv('PATH', `${tools.root}:${process.env.PATH}`);
		servers.retry();
		expect(await settled()).toEqual(['src/main.rs:4:12 E0425']);
		expect(await after({'src/price.rs': `${price}fn spare() {}\n`}, 3)).toEqual(['src/price.rs:4:4 dead_code']);
		expect(await after({'src/price.rs': price}, 3)).toEqual([]);
	});

	test('words and places each message as an editor shows it', async context => {
		const {settled, diagnostics} = startOnly(context, 'rust-analyzer', {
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
		const {servers, after, edit} = startOnly(context, 'rust-analyzer', {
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
