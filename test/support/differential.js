/**
 * Compares `check --all` with `tsc --noEmit` after each of many random edits. To run it on a copy of any folder:
 *   npm run build && node test/support/differential.js <folder> [edits] [seed]
 */
import {execFile} from 'node:child_process';
import {cpSync, existsSync} from 'node:fs';
import {join} from 'node:path';
import {fileURLToPath} from 'node:url';
import {sidelightJson, startWatch} from './command.js';
import {randomEdits} from './random-edits.js';
import {checkout, createProject} from './scratch.js';
import {writeConfig} from './user-config.js';

export const nativeTsc = join(
	checkout,
	`node_modules/@typescript/typescript-${process.platform}-${process.arch}/lib/tsc`,
);

/** As `path:line:column code`, by the project's own compiler if it has one. */
export function tscErrors(project, flags = []) {
	const own = project.path('node_modules/typescript/bin/tsc');
	const [program, ...words] = existsSync(own) ? [process.execPath, own] : [nativeTsc];
	return new Promise((resolve, reject) => {
		execFile(
			program,
			[...words, '--noEmit', '--pretty', 'false', ...flags],
			{cwd: project.root, maxBuffer: 2 ** 28},
			(error, output) => {
				const errors = Array.from(
					output.matchAll(/^(\S.*)\((\d+),(\d+)\): error TS(\d+)/gm),
					([, path, line, column, code]) => `${path}:${line}:${column} ${code}`,
				);
				if (error && errors.length === 0) reject(new Error(`${error.message}\n${output}`));
				else resolve(errors.sort());
			},
		);
	});
}

export async function checkErrors(project) {
	const {problems, status, unchecked} = await sidelightJson(project, ['check', '--all']);
	if (status === 'incomplete') throw new Error(`The check was incomplete: ${JSON.stringify(unchecked)}`);
	const errors = problems.filter(({severity}) => severity === 'error');
	return errors.map(({path, line, column, code}) => `${path}:${line}:${column} ${code}`).sort();
}

export async function compareWithTsc(project, {edits, seed}) {
	writeConfig(project, {auditPercent: 0});
	await startWatch(project);
	const next = randomEdits(project, seed);
	const summary = {kinds: {}, errorsCompared: 0, differences: []};
	for (let step = 1; step <= edits; step++) {
		const {kind, path, hasSyntaxError} = next();
		const [ours, theirs] = (await Promise.all([checkErrors(project), tscErrors(project)])).map(
			errors => new Set(errors),
		);
		const missed = [...theirs].filter(error => !ours.has(error));
		const stale = hasSyntaxError ? [] : [...ours].filter(error => !theirs.has(error));
		summary.kinds[kind] = (summary.kinds[kind] ?? 0) + 1;
		summary.errorsCompared += theirs.size;
		if (missed.length + stale.length > 0) summary.differences.push({step, kind, path, missed, stale});
	}
	return summary;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
	const [folder, edits = 200, seed = 1] = process.argv.slice(2);
	if (!folder) throw new Error('Name a folder that holds a tsconfig.json.');
	const project = createProject();
	cpSync(folder, project.root, {recursive: true, verbatimSymlinks: true});
	const summary = await compareWithTsc(project, {edits: Number(edits), seed: Number(seed)}).finally(project.remove);
	console.log(JSON.stringify(summary, null, 1));
	process.exitCode = summary.differences.length > 0 ? 1 : 0;
}
