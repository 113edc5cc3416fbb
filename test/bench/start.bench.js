/** The first moments of a session, on rxjs with `tsc` and typed ESLint. The hooks are real processes. */
import assert from 'node:assert/strict';
import {rmSync} from 'node:fs';
import {sidelight, sidelightJson} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {committed} from '../support/repository.js';
import {writeConfig} from '../support/user-config.js';
import {compilerCommand, eslint, placeOf, together} from '../support/web-commands.js';
import {median, timed} from './measure.js';
import {rxjsWithEslint} from './web.bench.js';

const RUNS = 3;
const CALLS = 5;
const EDITED = 'src/internal/util/isFunction.ts';
const tsc = compilerCommand('tsc');

export default async function startSpeed() {
	const project = committed(rxjsWithEslint());
	writeConfig(project, {hookBudgetSeconds: 50});
	const original = project.read(EDITED);
	const agent = hookedAgent(project, {starts: true});
	const samples = {starting: [], settled: [], firstErrors: [], tsc: [], first: [], restart: []};
	const sample = async (name, work) => samples[name].push(await timed(work));
	const idleCall = async () => assert.equal((await agent.bash('git diff --stat')).told, '');
	const startSession = () => agent.hook('SessionStart', {source: 'startup'});
	const expected = await together(tsc, eslint('.'))(project, project.root);

	async function check() {
		const {problems} = await sidelightJson(project, ['check', '--all', '--timeout', '600']);
		// The commands print no hints.
		const errors = problems.filter(({severity}) => severity === 'error');
		assert.deepEqual([...new Set(errors.map(placeOf))].sort(), expected);
	}

	async function forgetAll() {
		await sidelight(project, ['stop']);
		rmSync(project.env.SIDELIGHT_STATE_DIR, {recursive: true, force: true});
		project.write(EDITED, original);
	}

	try {
		for (let run = 0; run < RUNS; run++) {
			await sample('first', async () => {
				await startSession();
				// The first one also waits for the snapshot, without which nothing could be undone.
				for (let call = 0; call < CALLS; call++) await sample('starting', idleCall);
				const {trees} = await sidelightJson(project, ['status']);
				assert.equal(trees[0].complete, false, 'The servers had started before the calls had ended.');
				await check();
			});
			for (let call = 0; call < CALLS; call++) await sample('settled', idleCall);
			await sidelight(project, ['stop']);
			await sample('restart', () => startSession().then(check));
			await forgetAll();

			await sample('firstErrors', async () => {
				await startSession();
				const {told} = await agent.edit(EDITED, 'return typeof', 'absent();\n  return typeof');
				assert.deepEqual(told.match(/✖.*\(ts\)/g), ["✖ [Line 6:3] Cannot find name 'absent'. [2304] (ts)"]);
			});
			await forgetAll();
			await sample('tsc', () => tsc(project, project.root));
		}
	} finally {
		await project.remove();
	}
	const row = (what, name, reference, referenceName, goal) => {
		const [value, referenceValue] = [median(samples[name]), median(samples[referenceName])];
		return {what, value, reference, referenceValue, unit: 'ms', goal};
	};
	return [
		row('A call that changes nothing, while servers start', 'starting', 'once they have settled', 'settled', 4),
		row("Session start → a first edit's compiler errors", 'firstErrors', 'cold `tsc`', 'tsc', 1.2),
		row('Restart with nothing changed → `check` exits', 'restart', 'the first start', 'first', 0.2),
	];
}
