import {execFileSync} from 'node:child_process';
import {expect, test} from 'vitest';
import {sidelight} from '../../support/command.js';
import {testProject} from '../../support/project.js';
import {incompleteReasons, startServers} from '../../support/servers.js';
import {linkPackages, packagesOf} from '../../support/tool-packages.js';
import {writeConfig} from '../../support/user-config.js';
import {needPackages, startWeb, tsconfig} from '../../support/web-project.js';

const WRONG = 'export const n: number = "";\n';

test("Yarn Plug'n'Play is unchecked, with a way out that works", async context => {
	needPackages(context, 'npm');
	const yarn = project =>
		execFileSync(process.execPath, [`${packagesOf('npm')}/@yarnpkg/cli-dist/bin/yarn.js`], {
			cwd: project.root,
			env: {...project.env, YARN_ENABLE_NETWORK: '0', YARN_ENABLE_TELEMETRY: '0'},
		});
	const started = startServers(
		{
			'package.json': '{"dependencies": {"dep": "file:./dep"}}',
			'yarn.lock': '',
			'dep/package.json': '{"name": "dep", "version": "1.0.0"}',
			'dep/index.d.ts': 'export const x: string;\n',
			'tsconfig.json': tsconfig(),
			'src/a.ts': "import {x} from 'dep';\nexport const n: number = x;\n",
		},
		{prepare: yarn},
	);
	await started.servers.whenChecked(0);
	expect([started.problems(), incompleteReasons(started)]).toEqual([
		[],
		[expect.stringContaining('nodeLinker: node-modules')],
	]);
	started.project.write('.yarnrc.yml', 'nodeLinker: node-modules\n');
	yarn(started.project);
	expect([await started.settled(), incompleteReasons(started)]).toEqual([['src/a.ts:2:14 2322'], []]);
});

test('TypeScript 6 is found under its alias', async context => {
	const {settled} = startWeb(context, 'typescript-alias', {
		'tsconfig.json': tsconfig({baseUrl: '.'}),
		'src/a.ts': WRONG,
	});
	// Only 6 calls that option deprecated.
	expect(await settled()).toEqual(['src/a.ts:1:14 2322', expect.stringMatching(/^tsconfig.json.* 5101$/)]);
});

test('doctor names each checker that the project configures and that does not run, with what to do', async context => {
	needPackages(context, 'web');
	const project = testProject({
		'package.json': '{"scripts": {"lint": "oxlint && stylelint src"}, "devDependencies": {"@sveltejs/kit": "2"}}',
		'eslint.config.js': 'export default [];\n',
		'vite.config.js': '',
		'tsconfig.json': '{"extends": "./.svelte-kit/tsconfig.json"}',
		'src/A.svelte': '',
		'docs/B.astro': '',
		'tools/pyproject.toml': '[tool.mypy]\n[tool.pyrefly]\n',
	});
	linkPackages(project, 'web', ['eslint']);
	writeConfig(project, {disabledServers: ['oxlint']});
	const {stdout} = await sidelight(project, ['doctor']);
	expect(stdout.slice(stdout.indexOf('Servers'), stdout.indexOf('Watcher'))).toMatchInlineSnapshot(`
		"Servers
		  ✖ svelte for 3 svelte files cannot start. The generated types are missing; run "npx svelte-kit sync".
		    Checking starts as soon as they are there.
		  • astro for 1 astro file is not installed.
		    Run "npm install --save-dev @astrojs/check typescript@6".
		  • eslint for 4 typescript files is not installed.
		    Run "npm install", or "npm install --save-dev eslint". It needs ESLint 8 or later.
		  • oxlint is turned off, though the project calls for it.
		    To run it, take it out of disabledServers in the config.
		  • stylelint is set up in package.json and sidelight does not run it, so an edit to its files makes a check incomplete.
		    Run it yourself. To have a ✓ without it, put "stylelint" in disabledServers.
		  • pyrefly is set up in tools/pyproject.toml and sidelight does not run it, so an edit to its files makes a check incomplete.
		    Add it with --server "pyrefly lsp" --extensions py,pyi.
		"
	`);
});
