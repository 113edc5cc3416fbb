import {spawnSync} from 'node:child_process';
import {test} from 'vitest';
import {expectAgreement, LIMIT, OPENED, repositoryFor} from '../../support/expect-agreement.js';
import {linkPackage, need} from '../../support/servers.js';
import {cargo, runTool} from '../../support/tool-commands.js';

const [INT, STR] = ['i32 = 1', '&str = ""'].map(rest => `pub const N: ${rest};\n`);
const manifest = (name, more = '') => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;
const USED = [
	'sub::N',
	'generated::N',
	'linked::N',
	'beside::N',
	'dep::N',
	'include!("value.in")',
	'include!(concat!(env!("OUT_DIR"), "/n.rs"))',
];

const FILES = {
	'.gitignore': 'generated.rs\n',
	'Cargo.toml': '[workspace]\nmembers = ["app", "beside"]\nresolver = "2"\n',
	'app/Cargo.toml': manifest(
		'app',
		'[dependencies]\nbeside = {path = "../beside", features = ["n"]}\ndep = {path = "../../dep"}\n',
	),
	'app/build.rs': `fn main() {
	println!("cargo:rerun-if-changed=../schema.txt");
	let text = std::fs::read_to_string("../schema.txt").unwrap();
	std::fs::write(std::env::var("OUT_DIR").unwrap() + "/n.rs", format!("{}", text.len())).unwrap();
	if text.len() > 1 { println!("cargo:rustc-cfg=windows_like"); }
}\n`,
	'app/src/lib.rs': `mod sub;\nmod generated;\nmod linked;\n${USED.map((each, index) => `pub const V${index}: i32 = ${each};\n`).join('')}#[cfg(windows_like)]\npub const W: i32 = "";\npub const TEXT: &str = include_str!("../../notes.md");\n`,
	'app/src/sub/mod.rs': INT,
	'app/src/generated.rs': INT,
	'app/src/value.in': '1',
	'notes.md': '',
	'schema.txt': '1',
	'beside/Cargo.toml': manifest('beside', '[features]\nn = []\n'),
	'beside/src/lib.rs': `#[cfg(feature = "n")]\n${INT}`,
	'../dep/Cargo.toml': manifest('dep'),
	'../dep/src/lib.rs': INT,
	'../outside/int.rs': INT,
	'../outside/str.rs': STR,
};

const CHANGES = [
	{what: 'a source in a nested repository', path: 'app/src/sub/mod.rs', to: STR},
	{what: 'a new target', path: 'app/src/bin/new.rs', to: 'fn main() { nope(); }\n'},
	{what: 'an ignored module deleted', path: 'app/src/generated.rs', to: null},
	{what: 'a crate beside the folder', path: 'beside/src/lib.rs', to: STR},
	{what: 'a dependency outside the repository', path: '../dep/src/lib.rs', to: STR},
	{what: 'an error beside the folder', path: 'beside/src/lib.rs', to: text => `${text}const M: i32 = "";\n`},
	{what: 'that dependency deleted', path: '../dep', to: null},
	{what: 'a link that leads to an older file', path: 'app/src/linked.rs', to: {link: '../../../outside/str.rs'}},
	{what: 'an embedded file deleted', path: 'notes.md', to: null},
	{what: "a build script's input", path: 'schema.txt', to: '12'},
	{what: "a build script's input deleted", path: 'schema.txt', to: null},
	{what: 'a manifest', path: 'app/Cargo.toml', to: text => text.replace('"n"', '')},
	{what: "cargo's config", path: '.cargo/config.toml', to: '[build]\nrustflags = ["--cfg", "windows_like"]\n'},
];

test.for([OPENED])(
	'rust-analyzer, opened at "%s", agrees with cargo after each change to an input',
	LIMIT,
	async (opened, context) => {
		need(context, 'rust-analyzer', spawnSync('rust-analyzer', ['--version']).status === 0);
		need(context, 'cargo');
		const project = repositoryFor('rust-analyzer', FILES, ['app/src/sub']);
		linkPackage(project, 'app/src/linked.rs', '../../../outside/int.rs');
		await runTool(project, project.root, ['cargo', 'generate-lockfile', '--offline']);
		await expectAgreement(project, {changes: CHANGES, reference: cargo, opened});
	},
);
