/**
 * A local edit to a large real project for each of the other compilers, beside its own cold command. Needs the servers
 * of `.ci/install-servers`, and for pyright and mypy (with a `.venv`), Go and Rust a project's folder in a variable.
 * SIDELIGHT_LANGUAGES narrows it.
 */
import assert from 'node:assert/strict';
import {cpSync, mkdirSync, readdirSync, rmSync, symlinkSync} from 'node:fs';
import {basename, join} from 'node:path';
import {sidelightJson, startWatch} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {createProject} from '../support/scratch.js';
import {cargo, go, mypy, pyright, tsc} from '../support/tool-commands.js';
import {writeConfig} from '../support/user-config.js';
import {median, timed} from './measure.js';
import {realProject} from './real-projects.js';

const HOOK_BUDGET_MS = 5000;

function effectWith(major) {
	const project = realProject('effect');
	mkdirSync(project.path('node_modules'));
	symlinkSync(process.env[`SIDELIGHT_TYPESCRIPT_${major}`], project.path('node_modules/typescript'));
	project.env.NODE_OPTIONS = '--max-old-space-size=8192';
	return project;
}

function copyOf(folder) {
	const project = createProject();
	cpSync(folder, project.root, {recursive: true, verbatimSymlinks: true});
	return project;
}

/** The three longest files that the edit changes, apart from tests and other people's code. */
function filesFor(project, extension, edit) {
	const paths = readdirSync(project.root, {recursive: true}).filter(
		path => path.endsWith(extension) && !/test|vendor|examples|^\.venv|^node_modules/.test(path),
	);
	const texts = paths.map(path => [path, project.read(path)]).filter(([, text]) => edit(text) !== text);
	return texts
		.sort(([, a], [, b]) => b.length - a.length)
		.slice(0, 3)
		.map(([path]) => path);
}

const inFolder = (server, folder, rest) =>
	folder && {title: `${server}, ${basename(folder)}`, create: () => copyOf(folder), ...rest};

const inEffect = major =>
	process.env[`SIDELIGHT_TYPESCRIPT_${major}`] && {
		title: `TypeScript ${major}, effect`,
		create: () => effectWith(major),
		cold: tsc,
		extension: '.ts',
		edit: text => `${text}\nfunction local(): number { return "" }\n`,
	};

const breakPython = text => text.replace(/^def .*-> \w+:\n/m, '$&    wrong: int = ""\n');

const LANGUAGES = {
	typescript5: inEffect(5),
	typescript6: inEffect(6),
	python: inFolder('pyright', process.env.SIDELIGHT_PYTHON_PROJECT, {
		cold: (project, cwd) => pyright(project, cwd, project.path('.venv/bin/python')),
		extension: '.py',
		edit: breakPython,
		disabled: ['mypy'],
	}),
	mypy: inFolder('mypy', process.env.SIDELIGHT_MYPY_PROJECT, {
		cold(project, cwd) {
			rmSync(join(project.base, 'reference-cache'), {recursive: true, force: true});
			return mypy(project, cwd, ['mypy', '--python-executable', project.path('.venv/bin/python')]);
		},
		extension: '.py',
		edit: breakPython,
		// The cache still has the results for the first text.
		mend: text => breakPython(text).replace('wrong: int = ""', 'right: int = 0'),
		disabled: ['pyright', 'ty'],
	}),
	go: inFolder('gopls', process.env.SIDELIGHT_GO_PROJECT, {
		cold: go,
		extension: '.go',
		edit: text => text.replace(/^func .*\{\n/m, '$&\tvar _ int = ""\n'),
	}),
	rust: inFolder('rust-analyzer', process.env.SIDELIGHT_RUST_PROJECT, {
		cold: cargo,
		extension: '.rs',
		edit: text => text.replace(/^ {4}pub fn .*\{\n/m, '$&        let _: u8 = "";\n'),
	}),
};

async function measure({title, create, cold, extension, edit, mend = text => text, disabled = []}) {
	const project = create();
	try {
		writeConfig(project, {disabledServers: ['ruff', 'clangd', ...disabled]});
		const errors = async () => {
			const {problems} = await sidelightJson(project, ['check', '--all', '--timeout', '1200']);
			const places = problems.filter(({severity}) => severity === 'error').map(({path, line}) => `${path}:${line}`);
			return [...new Set(places)].sort();
		};
		const files = filesFor(project, extension, edit);
		const watch = await startWatch(project, {ready: 'ready'});
		const launch = await timed(errors);
		// A checker that has failed would make every time look good.
		assert.notEqual((await sidelightJson(project, ['check'])).status, 'incomplete');
		const agent = hookedAgent(project);
		const [checks, hooks] = [[], []];
		let found;
		for (const path of files) {
			const [before, after] = [project.read(path), edit(project.read(path))];
			const startedAt = performance.now();
			const {told} = await agent.write(path, after);
			hooks.push(told.includes('✖') ? performance.now() - startedAt : Number.POSITIVE_INFINITY);
			found = await errors();
			// One at a time, since some compilers stop at the first package with an error.
			project.write(path, mend(before));
			checks.push(await timed(errors));
			project.write(path, before);
			await errors();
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
		if (LANGUAGES[name]) rows.push(...(await measure(LANGUAGES[name])));
	return rows;
}
