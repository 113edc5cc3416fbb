/** Counts wrong and refused merges beside `git merge-file`: node test/history/merge-trial.js [merges] [seed] */
import {spawnSync} from 'node:child_process';
import {rmSync} from 'node:fs';
import {join} from 'node:path';
import {build} from 'esbuild';
import {checkout, temporaryFolder, writeFiles} from '../../support/scratch.js';
import {LAYOUTS, scenarios} from './block-files.js';

const [total = 50_000, seed = 1] = process.argv.slice(2).map(Number);
const folder = temporaryFolder();
const outfile = join(folder, 'merge.mjs');
await build({entryPoints: [join(checkout, 'source/history/diff/merge.ts')], outfile, bundle: true, format: 'esm'});
const {merge} = await import(outfile);

/** Each gives the merged text, or undefined for a conflict. */
const MERGERS = {
	sidelight: ({base, present, target}) =>
		merge(...[base, present, target].map(text => Buffer.from(text))).bytes?.toString(),
	git({base, present, target}) {
		writeFiles(folder, {base, present, target});
		const {status, stdout} = spawnSync('git', ['merge-file', '-p', 'present', 'base', 'target'], {cwd: folder});
		return status === 0 ? stdout.toString() : undefined;
	},
};

const rows = {};
const layouts = Object.entries(LAYOUTS);
for (const [index, [name, layout]] of layouts.entries()) {
	rows[name] = {merges: 0, 'sidelight wrong': 0, 'sidelight refused': 0, 'git wrong': 0, 'git refused': 0};
	for (const scenario of scenarios(seed * layouts.length + index, layout)) {
		for (const [merger, run] of Object.entries(MERGERS)) {
			const text = run(scenario);
			if (text === undefined) rows[name][`${merger} refused`]++;
			else if (!scenario.isRight(text)) rows[name][`${merger} wrong`]++;
		}
		if (++rows[name].merges >= total / layouts.length) break;
	}
}
rmSync(folder, {recursive: true});
const sum = column => Object.values(rows).reduce((all, row) => all + row[column], 0);
console.table({...rows, all: Object.fromEntries(Object.keys(rows.yaml).map(column => [column, sum(column)]))});
