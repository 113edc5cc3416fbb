/** What a bisect adds to its command's own time, beside one plain copy of the same files. */
import assert from 'node:assert/strict';
import {execFileSync, spawnSync} from 'node:child_process';
import {readdirSync, rmSync} from 'node:fs';
import {join} from 'node:path';
import {sidelight, startWatch, until} from '../support/command.js';
import {checkout} from '../support/scratch.js';
import {projectWithModules} from './many-files.js';
import {median, timed} from './measure.js';

const ROUNDS = 7;
const COMMAND = ['grep', '-q', 'value + 0', 'src/part-0/module-0.ts'];

const padding = () => '// A line of padding, up to the size of a usual file.\n'.repeat(75);

async function measure(project, place, goal) {
	try {
		project.env.TMPDIR = project.base;
		await startWatch(project);
		const path = COMMAND.at(-1);
		for (let id = 1; id <= 60; id++) {
			project.write(path, id === 33 ? project.read(path).replace('+ 0', '- 0') : `${project.read(path)}// ${id}\n`);
			await sidelight(project, ['check']);
		}
		const own = [];
		const removals = [];
		const copies = [];
		for (let round = 0; round < ROUNDS; round++) {
			let result;
			const whole = await timed(async () => {
				result = JSON.parse((await sidelight(project, ['bisect', '--json', '--', ...COMMAND])).stdout);
			});
			removals.push(
				await timed(() => until(() => !readdirSync(project.base).some(name => name.includes('bisect')))),
			);
			assert.equal(result.editId, 33);
			const oneRun = await timed(() => spawnSync(COMMAND[0], COMMAND.slice(1), {cwd: project.root}));
			own.push(whole - result.runs * oneRun);
			const copy = join(project.base, 'copy');
			copies.push(await timed(() => execFileSync('cp', ['-r', project.root, copy])));
			rmSync(copy, {recursive: true});
		}
		const what = `\`bisect\` of 60 edits in ${place}, apart from its command's time`;
		const against = {reference: 'cp -r', referenceValue: median(copies), unit: 'ms'};
		return [
			{...against, what, value: median(own), goal},
			{...against, what: 'From its exit until its copy is gone', value: median(removals)},
		];
	} finally {
		await project.remove();
	}
}

export default async function bisect() {
	const plain = await measure(projectWithModules(5000, padding), '5,000 files', 2);
	const project = projectWithModules(200, padding);
	execFileSync('cp', ['-RP', join(checkout, 'node_modules'), project.root]);
	return [...plain, ...(await measure(project, "200 files and sidelight's own node_modules"))];
}
