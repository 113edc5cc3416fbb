import {readdirSync, readFileSync} from 'node:fs';
import {join, relative} from 'node:path';
import {expect, test} from 'vitest';
import {BUILT_IN} from '../../../source/languages/registry.js';
import {testProject} from '../../support/project.js';
import {pythonEdits} from '../../support/python-edits.js';
import {rounds} from '../../support/rounds.js';
import {need, startServers} from '../../support/servers.js';
import {pyrightJson} from '../../support/tool-commands.js';

const STATES_PER_RUN = 25;

/** pytest's plugin system, which is installed with it. */
function realPython() {
	const lib = join(process.env.SIDELIGHT_TOOLS, 'conda/lib');
	const python = readdirSync(lib).find(name => name.startsWith('python3.'));
	const folder = join(lib, python, 'site-packages/pluggy');
	const names = readdirSync(folder).filter(name => name.endsWith('.py'));
	return Object.fromEntries(names.map(name => [`pluggy/${name}`, readFileSync(join(folder, name), 'utf8')]));
}

const described = (path, {range, message}) => `${path}:${range.start.line + 1} ${message.split('\n')[0]}`;

/** One run of the command checks many states, each in a folder of its own, since its start takes most of the time. */
async function pyright(states) {
	const executionEnvironments = states.map((_, index) => ({root: `${index}`}));
	const project = testProject({'pyrightconfig.json': JSON.stringify({executionEnvironments})});
	for (const [index, files] of states.entries()) {
		for (const [path, text] of Object.entries(files)) project.write(`${index}/${path}`, text);
	}
	const {generalDiagnostics} = await pyrightJson(project, project.root, ['--pythonpath', 'python3']);
	return states.map((_, index) =>
		generalDiagnostics
			.map(each => described(relative(project.path(`${index}`), each.file), each))
			.filter(each => !each.startsWith('../')),
	);
}

test.for([['pyright', 'pyright-langserver', {'pyrightconfig.json': '{}'}, pyright, rounds(6, 500)]])(
	'after each random edit to real Python, %s has exactly the results of its command',
	{timeout: 7_200_000},
	async ([name, program, config, reference, edits], context) => {
		need(context, program, process.env.SIDELIGHT_TOOLS);
		const {files, next} = pythonEdits(realPython(), Number(process.env.SIDELIGHT_SEED ?? 1));
		const disabled = BUILT_IN.map(each => each.name).filter(other => other !== name);
		const {events, diagnostics, settled, after} = startServers({...files, ...config}, {disabled});
		await settled();
		let shortcuts = 0;
		const differences = [];
		let steps = [];
		for (let step = 1; step <= edits; step++) {
			const {kind, path, text} = next();
			files[path] = text;
			events.length = 0;
			await after({[path]: text});
			if (!events.some(event => event.path === 'reveal.py')) shortcuts++;
			const shown = diagnostics().filter(({severity}) => severity < 4);
			steps.push({step, kind, path, state: {...files}, ours: shown.map(each => described(each.path, each))});
			if (steps.length < STATES_PER_RUN && step < edits) continue;

			const answers = await reference(steps.map(({state}) => state));
			for (const [index, {ours, state: _, ...edit}] of steps.entries()) {
				const missed = answers[index].filter(each => !ours.includes(each));
				const stale = ours.filter(each => !answers[index].includes(each));
				if (missed.length + stale.length > 0) differences.push({...edit, missed, stale});
			}
			steps = [];
			if (process.env.DIFF_LOG)
				require('node:fs').appendFileSync(
					process.env.DIFF_LOG,
					`${new Date().toISOString()} ${name} ${step} n=${answers[0].length} shortcuts=${shortcuts} diffs=${differences.length} ${JSON.stringify(differences.slice(-2)).slice(0, 1500)}\n`,
				);
		}
		expect(differences).toEqual([]);
		expect(shortcuts).toBeGreaterThan(edits / 10);
	},
);
