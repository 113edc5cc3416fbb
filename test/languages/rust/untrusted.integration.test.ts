import {spawnSync} from 'node:child_process';
import {expect, test} from 'vitest';
import {need, startServers} from '../../support/servers.js';
import {withClone} from '../../support/untrusted.js';

const crate = (name, more = '') => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;
const needing = (name, path) => `[dependencies]\n${name} = {path = "${path}"}\n`;
const WRONG = 'pub const N: i32 = "";\n';
const OWN_ERROR = 'crates/own/src/lib.rs:1:20 E0308';

function workspace(context, folder, {files = {}, manifest = crate('theirs')} = {}) {
	need(context, 'rust-analyzer', spawnSync('rust-analyzer', ['--version']).status === 0);
	const own = {
		'Cargo.toml': '[workspace]\nmembers = ["crates/*"]\nexclude = ["../between", "other"]\nresolver = "2"\n',
		'crates/own/Cargo.toml': crate('own'),
		'crates/own/src/lib.rs': '',
		...files,
	};
	return withClone(
		options => startServers(own, {...options, name: 'my shop é'}),
		folder,
		mark => ({
			'Cargo.toml': manifest,
			'build.rs': `fn main() { std::fs::write(${mark}, "").unwrap(); }\n`,
			'src/lib.rs': '',
		}),
	);
}

test('a clone that the workspace takes for a member is built only once it is trusted', async context => {
	const {settled, clone, trust, hasRun, expectRefusal, servers} = workspace(context, 'crates/theirs');
	await settled();
	clone();
	await expectRefusal({'crates/own/src/lib.rs': WRONG});
	await expectRefusal({'Cargo.lock': null});
	trust();
	expect([await settled(), servers.unchecked(), hasRun()]).toEqual([[OWN_ERROR], [], true]);
});

test('a member that is a workspace of its own is named too, and its removal mends the check', async context => {
	const manifest = crate('theirs', '[workspace]\n');
	const {settled, clone, remove, expectRefusal} = workspace(context, 'crates/theirs', {manifest});
	clone();
	await expectRefusal({'crates/own/src/lib.rs': WRONG});
	remove();
	expect(await settled()).toEqual([OWN_ERROR]);
});

test('a clone that is only reached through a crate outside the workspace is not built', async context => {
	const {project, clone, expectRefusal} = workspace(context, 'other/their (repo)', {
		files: {'crates/own/Cargo.toml': crate('own', needing('between', '../../../between'))},
	});
	project.write('../between/Cargo.toml', crate('between', needing('theirs', project.path('other/their (repo)'))));
	project.write('../between/src/lib.rs', '');
	clone();
	await expectRefusal();
});

test('a clone that cargo does not build is no obstacle', async context => {
	const {after, clone, hasRun, servers} = workspace(context, 'other/theirs');
	clone();
	expect([await after({'crates/own/src/lib.rs': WRONG}), servers.unchecked(), hasRun()]).toEqual([
		[OWN_ERROR],
		[],
		false,
	]);
});
