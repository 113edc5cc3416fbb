/** Each tool's own command line, run afresh: its errors as sorted `path:line`, or 'refuses'. */
import {execFile} from 'node:child_process';
import {existsSync, readdirSync, readFileSync, realpathSync, rmSync} from 'node:fs';
import {join, relative, resolve} from 'node:path';
import {nativeTsc} from './differential.js';

export const runTool = (project, cwd, [program, ...words], env = {}) =>
	new Promise((done, fail) => {
		const options = {cwd, env: {...project.env, PWD: cwd, ...env}, maxBuffer: 2 ** 28};
		execFile(program, words, options, (error, stdout, stderr) =>
			typeof error?.code === 'string' ? fail(error) : done({code: error?.code ?? 0, stdout, stderr}),
		);
	});

/** A command that fails without naming any place has refused to check. */
function verdict(cwd, code, places, base = cwd) {
	if (code !== 0 && places.length === 0) return 'refuses';
	const named = places.map(([file, line]) => `${relative(cwd, resolve(base, file))}:${line}`);
	return [...new Set(named)].sort();
}

/** From a subfolder, Python's type checkers go through their whole project. */
const inFolder = found => (found === 'refuses' ? found : found.filter(place => !place.startsWith('../')));

const placesIn = (text, pattern) => Array.from(text.matchAll(pattern), ([, file, line]) => [file, line]);

export async function tsc(project, cwd, flags = []) {
	const own = project.path('node_modules/typescript/bin/tsc');
	const program = existsSync(own) ? [process.execPath, own] : [nativeTsc];
	const {code, stdout} = await runTool(project, cwd, [...program, '--noEmit', '--pretty', 'false', ...flags]);
	const places = placesIn(stdout, /^(\S.*)\((\d+),\d+\): error TS/gm);
	return /^error TS/m.test(stdout) ? 'refuses' : verdict(cwd, code, places);
}

/** Undefined if it refuses. */
export async function pyrightJson(project, cwd, words) {
	const server = (await runTool(project, cwd, ['which', 'pyright-langserver'])).stdout.trim();
	const program = join(realpathSync(server), '../index.js');
	const {code, stdout} = await runTool(project, cwd, [process.execPath, program, '--outputjson', ...words]);
	return code > 1 ? undefined : JSON.parse(stdout);
}

export async function pyright(project, cwd, python) {
	const report = await pyrightJson(project, cwd, ['--pythonpath', python]);
	if (!report) return 'refuses';
	const errors = report.generalDiagnostics.filter(({severity}) => severity === 'error');
	const places = errors.map(({file, range}) => [file, range.start.line + 1]);
	return inFolder(verdict(cwd, 0, places));
}

export async function ty(project, cwd) {
	const {code, stdout} = await runTool(project, cwd, ['ty', 'check', '--output-format', 'concise']);
	return inFolder(verdict(cwd, code, placesIn(stdout, /^(.+\.pyi?):(\d+):\d+: error/gm)));
}

/** Its cache holds only the standard library, which takes most of a small project's time. */
export async function mypyLines(project, cwd, [program, ...words] = ['mypy']) {
	const cache = join(project.base, 'reference-cache');
	const flags = ['--cache-dir', cache, '--no-sqlite-cache', '--no-pretty'];
	const {code, stdout} = await runTool(project, cwd, [program, ...words, ...flags], {PYTHONDONTWRITEBYTECODE: '1'});
	const entries = existsSync(cache) ? readdirSync(cache, {recursive: true}) : [];
	for (const meta of entries.filter(name => /\.meta\.\w+$/.test(name))) {
		if (!readFileSync(join(cache, meta)).includes('/typeshed/stdlib/')) rmSync(join(cache, meta));
	}
	return {code, errors: Array.from(stdout.matchAll(/^(.+\.pyi?):(\d+): error: (.*)/gm), ([, ...parts]) => parts)};
}

export async function mypy(project, cwd, command) {
	const {code, errors} = await mypyLines(project, cwd, command);
	return inFolder(verdict(cwd, code, errors));
}

/** Only the rules that its server reports as errors. */
export async function ruff(project, cwd) {
	const {code, stdout} = await runTool(project, cwd, ['ruff', 'check', '--no-cache', '--output-format', 'concise']);
	return code > 1
		? 'refuses'
		: verdict(cwd, 0, placesIn(stdout, /^(.+\.pyi?):(\d+):\d+: (?:F821|invalid-syntax)/gm));
}

export async function biome(project, cwd, words = ['lint']) {
	const {code, stdout} = await runTool(project, cwd, [
		'biome',
		...words,
		'--reporter=github',
		'--max-diagnostics=none',
	]);
	return verdict(cwd, code, placesIn(stdout, /^::error .*?file=(.+?),line=(\d+)/gm));
}

export async function go(project, cwd, flags = ['-vet=off']) {
	// Compiles the packages and their tests, and runs none.
	const command = ['go', 'test', ...flags, '-gcflags=-e', '-exec=true', './...'];
	const {code, stdout, stderr} = await runTool(project, cwd, command, {GOPROXY: 'off'});
	return verdict(cwd, code, placesIn(stdout + stderr, /^(\S+\.go):(\d+):\d+: /gm));
}

export async function cargo(project, cwd) {
	const target = join(project.base, 'reference-target');
	rmSync(target, {recursive: true, force: true});
	const scope = cwd === project.root ? ['--workspace'] : [];
	const command = [
		'cargo',
		'check',
		...scope,
		'--all-targets',
		'--keep-going',
		'--locked',
		'--offline',
		'--message-format=short',
	];
	const {code, stderr} = await runTool(project, cwd, command, {CARGO_TARGET_DIR: target});
	return verdict(cwd, code, placesIn(stderr, /^(\S.*\.rs):(\d+):\d+: error/gm), project.root);
}

/** Files alone, since clangd places an error from a header at the line that includes it. */
export async function compiler(project, cwd, sources, flags) {
	const runs = sources.map(source => runTool(project, cwd, ['c++', '-fsyntax-only', ...flags, source]));
	return (await Promise.all(runs)).flatMap(({code}, index) => (code === 0 ? [] : [sources[index]])).sort();
}
