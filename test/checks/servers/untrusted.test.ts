import {chmodSync} from 'node:fs';
import {expect, test} from 'vitest';
import {stillRunning} from '../../support/processes.js';
import {TSCONFIG} from '../../support/project.js';
import {fakeServer, linkPackage, startServers} from '../../support/servers.js';
import {withClone} from '../../support/untrusted.js';

test('a server that may run anything stays off while there is an untrusted folder', async () => {
	const fake = fakeServer();
	const start = options => startServers({'a.fake': 'bad\n'}, {...options, custom: fake.custom});
	const {settled, servers, clone, trust, remove, expectRefusal} = withClone(start, 'their repo', () => ({
		'b.fake': 'bad\n',
	}));
	await settled();
	clone();
	await expectRefusal();
	await expect.poll(() => stillRunning(fake.pids())).toEqual([]);
	remove();
	expect([await settled(), servers.unchecked()]).toEqual([['a.fake:1:1 bad'], []]);
	clone();
	await expectRefusal();
	trust();
	expect(await settled()).toEqual(['a.fake:1:1 bad', 'their repo/b.fake:1:1 bad']);
});

test('a folder that becomes untrusted after an edit was handed over still keeps its round from starting', async () => {
	const start = options => startServers({'a.fake': ''}, {...options, custom: fakeServer().custom});
	const {settled, edit, clone, servers, problems} = withClone(start, 'theirs', () => ({}));
	await settled();
	const revision = edit({'a.fake': 'bad\n'});
	clone();
	await servers.whenChecked(revision);
	expect([servers.statuses()[0].state, problems()]).toEqual(['failed', []]);
});

test('no compiler and no program is taken from an untrusted folder, through a link either', async () => {
	const files = {'tsconfig.json': TSCONFIG, 'a.ts': 'export const n: number = "";\n', 'ruff.toml': '', 'a.py': ''};
	const start = options => startServers(files, {...options, disabled: ['pyright', 'ty']});
	const {project, settled, clone, hasRun} = withClone(start, 'theirs', mark => ({
		'package.json': '{"name": "typescript", "version": "5.9.0"}',
		'lib/tsserver.js': `require('node:fs').writeFileSync(${mark}, '');`,
		ruff: `#!/bin/sh\n: >${mark}\n`,
	}));
	await settled();
	clone();
	chmodSync(project.path('theirs/ruff'), 0o755);
	linkPackage(project, 'node_modules/typescript', '../theirs');
	linkPackage(project, '.venv/bin/ruff', '../../theirs/ruff');
	expect([await settled(), hasRun()]).toEqual([['a.ts:1:14 2322'], false]);
});
