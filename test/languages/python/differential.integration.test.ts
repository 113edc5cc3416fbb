import {readdirSync, readFileSync} from 'node:fs';
import {join, relative} from 'node:path';
import {expect, test, vi} from 'vitest';
import {BUILT_IN} from '../../../source/languages/registry.js';
import {testProject} from '../../support/project.js';
import {pythonEdits} from '../../support/python-edits.js';
import {rounds} from '../../support/rounds.js';
import {need, startServers} from '../../support/servers.js';
import {mypyLines, pyrightJson} from '../../support/tool-commands.js';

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

function mypyIn(folder) {
	const project = testProject();
	return async states => {
		const answers = [];
		for (const files of states) {
			for (const [path, text] of Object.entries(files)) project.write(path, text);
			const {errors} = await mypyLines(project, project.root, [join(folder, 'mypy')]);
			answers.push(errors.map(([path, line, text]) => `${path}:${line} ${text.replace(/ {2}\[.*\]$/, '')}`));
		}
		return answers;
	};
}

async function compareOverEdits(name, {files, next}, edits, reference) {
	const disabled = BUILT_IN.map(each => each.name).filter(other => other !== name);
	const {servers, events, diagnostics, settled, after} = startServers(files, {disabled});
	await settled();
	let shortcuts = 0;
	const differences = [];
	let steps = [];
	for (let step = 1; step <= edits; step++) {
		const {kind, path, text} = next();
		files[path] = text;
		events.length = 0;
		await after({[path]: text});
		// mypy stops at a syntax error, and sidelight then keeps what it knew.
		const isStopped = servers.unchecked().length > 0;
		if (!isStopped && !events.some(event => event.path === 'reveal.py')) shortcuts++;
		const shown = diagnostics().filter(({severity}) => severity < 4);
		steps.push({
			step,
			kind,
			path,
			isStopped,
			state: {...files},
			ours: shown.map(each => described(each.path, each)),
		});
		if (steps.length < STATES_PER_RUN && step < edits) continue;

		const answers = await reference(steps.map(({state}) => state));
		for (const [index, {ours, state: _, ...edit}] of steps.entries()) {
			const missed = answers[index].filter(each => !ours.includes(each));
			const stale = edit.isStopped ? [] : ours.filter(each => !answers[index].includes(each));
			if (missed.length + stale.length > 0) differences.push({...edit, missed, stale});
		}
		steps = [];
	}
	expect(differences).toEqual([]);
	expect(shortcuts).toBeGreaterThanOrEqual(Math.floor(edits / 10));
}

const LIMIT = {timeout: 7_200_000};
const seed = Number(process.env.SIDELIGHT_SEED ?? 1);

test('after each random edit to real Python, pyright has the results of its command', LIMIT, async context => {
	need(context, 'pyright-langserver', process.env.SIDELIGHT_TOOLS);
	const edited = pythonEdits(realPython(), seed);
	edited.files['pyrightconfig.json'] = '{}';
	await compareOverEdits('pyright', edited, rounds(5, 500), pyright);
});

test.for(rounds(['mypy'], ['mypy', 'mypy-older']))('so has %s', LIMIT, async (part, context) => {
	need(context, part, process.env.SIDELIGHT_TOOLS);
	const folder = join(process.env.SIDELIGHT_TOOLS, part, 'bin');
	vi.stubEnv('PATH', `${folder}:${process.env.PATH}`);
	const {files, next} = pythonEdits(realPython(), seed);
	files['mypy.ini'] = '[mypy]\nstrict = true\nfiles = .\n';
	// A revealed type is only a note, while a wrong argument's is in an error.
	files['reveal.py'] =
		`def show(it: bytearray) -> None: ...\n${files['reveal.py'].replaceAll('reveal_type', 'show')}`;
	await compareOverEdits('mypy', {files, next}, rounds(4, 100), mypyIn(folder));
});
