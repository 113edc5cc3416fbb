/** The web tools' own commands, run afresh. Each gives its errors and warnings as `path:line:column code`, or 'refuses'. */
import {readFileSync} from 'node:fs';
import {join, relative, resolve} from 'node:path';
import {stripVTControlCharacters} from 'node:util';
import {runTool} from './tool-commands.js';

const run = (project, cwd, program, ...words) =>
	runTool(project, cwd, [project.path(`node_modules/.bin/${program}`), ...words], {
		ASTRO_TELEMETRY_DISABLED: '1',
		NO_COLOR: '1',
	});

function verdict(cwd, code, found) {
	if (code !== 0 && found.length === 0) return 'refuses';
	const named = found.map(
		([file, line, column, name]) => `${relative(cwd, resolve(cwd, file))}:${line}:${column} ${name}`,
	);
	return [...new Set(named)].sort();
}

const matches = (text, pattern) =>
	Array.from(stripVTControlCharacters(text).matchAll(pattern), match => match.slice(1));

/** For `tsc` and `vue-tsc`. */
export const compilerCommand =
	(program, ...words) =>
	async (project, cwd) => {
		const {code, stdout} = await run(project, cwd, program, ...words, '--pretty', 'false');
		return verdict(cwd, code, matches(stdout, /^(\S.*)\((\d+),(\d+)\): error TS(\d+)/gm));
	};

export const ngc = config => async (project, cwd) => {
	const {code, stderr} = await run(project, cwd, 'ngc', '-p', config, '--noEmit');
	return verdict(cwd, code, matches(stderr, /^(\S.*):(\d+):(\d+) - error (?:TS)?(\w+):/gm));
};

export const svelteCheck =
	(...words) =>
	async (project, cwd) => {
		const {code, stdout} = await run(project, cwd, 'svelte-check', '--output', 'machine-verbose', ...words);
		const found = matches(stdout, /^\d+ (\{.*)/gm).map(([line]) => JSON.parse(line));
		return verdict(
			cwd,
			code,
			found.map(({filename, start, code}) => [filename, start.line + 1, start.character + 1, code ?? null]),
		);
	};

export const astroCheck =
	(...words) =>
	async (project, cwd) => {
		const {code, stdout} = await run(project, cwd, 'astro', 'check', '--minimumSeverity', 'warning', ...words);
		return verdict(cwd, code, matches(stdout, /^(\S.*):(\d+):(\d+) - (?:error|warning) \w*\((\w+)\)/gm));
	};

export const eslint =
	(...words) =>
	async (project, cwd) => {
		const {code, stdout} = await run(project, cwd, 'eslint', '--format', 'json', ...words);
		if (code > 1) return 'refuses';
		const found = JSON.parse(stdout).flatMap(({filePath, messages}) =>
			messages.map(({line = 1, column = 1, ruleId}) => [filePath, line, Math.max(1, column), ruleId]),
		);
		return verdict(cwd, code, found);
	};

export const oxlint =
	(...words) =>
	async (project, cwd) => {
		const {code, stdout} = await run(project, cwd, 'oxlint', '--format', 'json', ...words);
		if (!stdout.startsWith('{')) return 'refuses';
		// Its own columns count bytes.
		const found = JSON.parse(stdout).diagnostics.map(({filename, labels: [{span}], code = null}) => {
			const lines = new TextDecoder()
				.decode(readFileSync(join(cwd, filename)).subarray(0, span.offset))
				.split('\n');
			return [filename, lines.length, lines.at(-1).length + 1, code];
		});
		return verdict(cwd, code, found);
	};

/** Runs the commands one after another, and joins their answers. */
export const together =
	(...commands) =>
	async (project, cwd) => {
		const answers = [];
		for (const command of commands) answers.push(await command(project, cwd));
		return answers.includes('refuses') ? 'refuses' : [...new Set(answers.flat())].sort();
	};

export const placeOf = ({path, line, column, code}) => `${path}:${line}:${column} ${code ?? null}`;
