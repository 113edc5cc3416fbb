/** Installs sidelight outside the checkout, from a tarball and from a git URL, and uses each as a person would. */
import assert from 'node:assert/strict';
import {execFileSync, spawnSync} from 'node:child_process';
import {join} from 'node:path';
import {pathToFileURL} from 'node:url';
import {checkout, createProject, writeFiles} from '../test/support/scratch.js';
import {BROKEN_CALL, BROKEN_PRICE, SHOP} from '../test/support/shop.js';
import {openTerminal} from '../test/support/terminal.js';

const npm = (cwd, ...args) =>
	execFileSync('npm', [...args, '--silent'], {cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit']});

const MOST_MEGABYTES = 100;

const USES_LIBRARY = `import {EditHistory, formatDiagnosticsBlock, listCcSidecarAgents, LspDiagnosticsRegistry} from 'sidelight';
export const text: string = formatDiagnosticsBlock(new LspDiagnosticsRegistry().drain());
export const depth: number = new EditHistory().depth('a') + listCcSidecarAgents('none').length;
`;

const installs = {
	'a tarball'(folder) {
		const tarball = npm(checkout, 'pack', '--pack-destination', folder).trim().split('\n').at(-1);
		npm(folder, 'install', '--global', '--prefix', folder, join(folder, tarball));
		const megabytes = Number.parseInt(execFileSync('du', ['-sm', join(folder, 'lib')], {encoding: 'utf8'}), 10);
		assert.ok(megabytes < MOST_MEGABYTES, `A global install takes ${megabytes} MB.`);
		console.log(`A global install takes ${megabytes} MB.`);
		return join(folder, 'bin/sidelight');
	},
	'a git URL'(folder) {
		npm(folder, 'install', `git+${pathToFileURL(checkout)}`);
		writeFiles(folder, {'use.mts': USES_LIBRARY});
		execFileSync(join(folder, 'node_modules/.bin/tsc'), ['--strict', '--module', 'nodenext', 'use.mts'], {
			cwd: folder,
			stdio: 'inherit',
		});
		execFileSync(process.execPath, ['use.mjs'], {cwd: folder, stdio: 'inherit'});
		return join(folder, 'node_modules/.bin/sidelight');
	},
};

for (const [source, install] of Object.entries(installs)) {
	const project = createProject({...SHOP, 'src/price.ts': BROKEN_PRICE});
	try {
		const folder = join(project.base, 'my tools');
		writeFiles(folder, {'package.json': '{"private": true}'});
		const sidelight = install(folder);

		const check = spawnSync(sidelight, ['check'], {cwd: project.root, env: project.env, encoding: 'utf8'});
		assert.deepEqual([check.status, check.stdout], [1, `src/cart.ts:\n  ${BROKEN_CALL}\n`], check.stderr);
		const app = openTerminal(project, [], {command: [sidelight]});
		await app.waitFor('1 older', 'No edits yet', '3 Sessions');
		app.press('q');
		assert.equal(await app.exited, 0);
		console.log(`Installed from ${source}: check finds the error, and the app runs.`);
	} finally {
		await project.remove();
	}
}
