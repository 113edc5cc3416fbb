/**
 * A local edit to a large real project for each of the other compilers, beside its own cold command. Needs the servers
 * of `.ci/install-servers`. SIDELIGHT_LANGUAGES narrows it to some of the names below.
 */
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {cpSync, mkdirSync, readdirSync, symlinkSync} from 'node:fs';
import {join} from 'node:path';
import {sidelightJson, startWatch} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {createProject} from '../support/scratch.js';
import {cargo, go, pyright, tsc} from '../support/tool-commands.js';
import {writeConfig} from '../support/user-config.js';
import {median, timed} from './measure.js';
import {realProject} from './real-projects.js';

const HOOK_BUDGET_MS = 5000;

const run = (cwd, program, ...words) => execFileSync(program, words, {cwd, encoding: 'utf8', stdio: 'pipe'});

function effectWith(major) {
	const project = realProject('effect');
	mkdirSync(project.path('node_modules'));
	symlinkSync(process.env[`SIDELIGHT_TYPESCRIPT_${major}`], project.path('node_modules/typescript'));
	project.env.NODE_OPTIONS = '--max-old-space-size=8192';
	return project;
}

function mypy() {
	const project = createProject({
		'pyrightconfig.json': '{"exclude": ["mypy/typeshed", "mypyc/lib-rt", "mypyc/test-data"]}',
	});
	run(
		project.root,
		'python3',
		'-m',
		'pip',
		'install',
		'--no-deps',
		'--no-compile',
		'--only-binary=:all:',
		'--platform=any',
		'--target=.',
		'mypy==1.18.2',
	);
	return project;
}

function goTools() {
	const project = createProject();
	project.env.GOMODCACHE = join(project.base, 'modules');
	const goCommand = (...words) =>
		run(project.root, 'env', `GOMODCACHE=${project.env.GOMODCACHE}`, 'GOFLAGS=-modcacherw', 'go', ...words);
	cpSync(JSON.parse(goCommand('mod', 'download', '-json', 'golang.org/x/tools@v0.38.0')).Dir, project.root, {
		recursive: true,
	});
	run(project.root, 'chmod', '-R', 'u+w', '.');
	goCommand('mod', 'download');
	return project;
}

function regexAutomata() {
	const project = createProject();
	project.env.CARGO_HOME = join(project.base, 'cargo');
	const cargoCommand = (...words) =>
		run(project.root, 'env', `CARGO_HOME=${project.env.CARGO_HOME}`, 'cargo', ...words);
	cargoCommand('info', 'regex-automata@0.4.9');
	const sources = join(project.env.CARGO_HOME, 'registry/src');
	cpSync(join(sources, readdirSync(sources)[0], 'regex-automata-0.4.9'), project.root, {recursive: true});
	cargoCommand('fetch');
	return project;
}

const inEffect = major => ({
	title: `TypeScript ${major}, effect`,
	create: () => effectWith(major),
	cold: tsc,
	files: ['src/Duration.ts', 'src/Queue.ts', 'src/Option.ts'],
	edit: text => `${text}\nfunction local(): number { return "" }\n`,
});

const LANGUAGES = {
	typescript5: inEffect(5),
	typescript6: inEffect(6),
	python: {
		title: 'pyright, mypy',
		create: mypy,
		cold: (project, cwd) => pyright(project, cwd, 'python3'),
		files: ['mypy/util.py', 'mypy/subtypes.py', 'mypy/typeops.py'],
		edit: text => text.replace(/^def .*-> (bool|str|Type):\n/m, '$&    wrong: int = ""\n'),
	},
	go: {
		title: 'gopls, x/tools',
		create: goTools,
		cold: go,
		files: ['go/packages/packages.go', 'go/ssa/builder.go', 'go/ast/astutil/imports.go'],
		edit: text => text.replace(/^func .*\{\n/m, '$&\tvar _ int = ""\n'),
	},
	rust: {
		title: 'rust-analyzer, regex-automata',
		create: regexAutomata,
		cold: cargo,
		files: ['src/util/search.rs', 'src/meta/regex.rs', 'src/dfa/onepass.rs'],
		edit: text => text.replace(/^ {4}pub fn .*\{\n/m, '$&        let _: u8 = "";\n'),
	},
};

async function measure({title, create, cold, files, edit}) {
	const project = create();
	try {
		writeConfig(project, {disabledServers: ['ruff', 'clangd']});
		const errors = async () => {
			const {problems} = await sidelightJson(project, ['check', '--all', '--timeout', '1200']);
			const places = problems.filter(({severity}) => severity === 'error').map(({path, line}) => `${path}:${line}`);
			return [...new Set(places)].sort();
		};
		const watch = await startWatch(project, {ready: 'ready'});
		const launch = await timed(errors);
		const agent = hookedAgent(project);
		const [checks, hooks] = [[], []];
		let found;
		for (const path of files) {
			const [before, after] = [project.read(path), edit(project.read(path))];
			assert.notEqual(after, before);
			const startedAt = performance.now();
			const {told} = await agent.write(path, after);
			hooks.push(told.includes('✖') ? performance.now() - startedAt : Number.POSITIVE_INFINITY);
			found = await errors();
			// One at a time, since some compilers stop at the first package with an error.
			project.write(path, before);
			checks.push(await timed(errors));
		}
		await watch.stop('SIGTERM');

		// Timed without an error, so that it gets to the end.
		project.env.GOCACHE = join(project.base, 'empty-cache');
		const referenceValue = await timed(() => cold(project, project.root));
		project.write(files.at(-1), edit(project.read(files.at(-1))));
		assert.deepEqual(found, await cold(project, project.root));
		const against = {reference: 'its cold command', referenceValue, unit: 'ms'};
		return [
			{...against, what: `${title}: write → \`check\` exits, a local edit`, value: median(checks), goal: 0.25},
			{
				what: 'The slowest of three calls, until the agent is told',
				value: Math.max(...hooks),
				unit: 'ms',
				goal: HOOK_BUDGET_MS,
			},
			{...against, what: 'Ready → first complete result', value: launch},
		];
	} finally {
		await project.remove();
	}
}

export default async function languages() {
	const rows = [];
	for (const name of process.env.SIDELIGHT_LANGUAGES?.split(',') ?? Object.keys(LANGUAGES))
		rows.push(...(await measure(LANGUAGES[name])));
	return rows;
}
