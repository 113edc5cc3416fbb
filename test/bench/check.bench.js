/** From a write to the exit of `check`, beside tsc. Every result is compared with tsc's. */
import assert from 'node:assert/strict';
import {join} from 'node:path';
import {startWatch} from '../support/command.js';
import {checkErrors, tscErrors} from '../support/differential.js';
import {interleaved, timed} from './measure.js';
import {realProject} from './real-projects.js';

/** Odd, so that with the warm-up the file ends as it began. */
const RUNS = 9;
const FILE = 'src/v4/core/util.ts';
const FUNCTION = /^(export function nullish\()(.*\{\n)/m;
const EDITS = {
	body: text => text.replace(FUNCTION, '$1$2  const wrong: number = "";\n'),
	signature: text => text.replace(FUNCTION, '$1extra: symbol, $2'),
	// The worst case: nearly every export of the package leads to this type.
	wide: text => text.replace('export type Primitive = string | ', 'export type Primitive = '),
};

/** Breaks and fixes in turn. sidelight is stopped while tsc runs, so that it takes no core from tsc. */
async function measure(project, edit) {
	const original = project.read(FILE);
	const answers = [];
	const afterWrite = list => run =>
		timed(async () => {
			project.write(FILE, run % 2 === 0 ? edit(original) : original);
			const errors = await list();
			answers[run % 2] ??= errors;
			assert.deepEqual(errors, answers[run % 2]);
		});

	const watch = await startWatch(project);
	const {check} = await interleaved(RUNS, {check: afterWrite(() => checkErrors(project))});
	await watch.stop('SIGTERM');
	const incrementally = ['--incremental', '--tsBuildInfoFile', join(project.base, 'build-info')];
	const peers = await interleaved(RUNS, {
		cold: afterWrite(() => tscErrors(project)),
		incremental: afterWrite(() => tscErrors(project, incrementally)),
	});
	assert.notDeepEqual(answers[0], answers[1]);
	return {check, ...peers};
}

export default async function checkSpeed() {
	const project = realProject('zod');
	try {
		const body = await measure(project, EDITS.body);
		const signature = await measure(project, EDITS.signature);
		const wide = await measure(project, EDITS.wide);
		const row = (edit, value, reference, referenceValue, goal) => ({
			what: `Write → \`check\` exits, ${edit} edit in zod's util.ts`,
			value,
			reference,
			referenceValue,
			unit: 'ms',
			goal,
		});
		return [
			row('body', body.check, 'cold tsc', body.cold, 0.15),
			row('body', body.check, 'tsc --incremental', body.incremental, 0.7),
			row('signature', signature.check, 'cold tsc', signature.cold, 0.75),
			row('widely used type', wide.check, 'cold tsc', wide.cold, 1),
		];
	} finally {
		await project.remove();
	}
}
