/**
 * The hook after an agent's edit, from spawn to exit, in a committed TypeScript project of 500 files. The reference is
 * the build of sidelight that SIDELIGHT_PEER names, in a project of its own, or else a Node that does nothing.
 */
import {spawnSync} from 'node:child_process';
import {committed} from '../support/repository.js';
import {bin} from '../support/scratch.js';
import {projectWithModules} from './many-files.js';
import {interleaved, timed} from './measure.js';

const RUNS = 60;
const SOURCE = 'src/part-0/module-0.ts';
const TESTS = 'src/module.test.ts';
const repeated = (amount, textOf) => Array.from({length: amount}, (_, n) => textOf(n)).join('');
const source = value =>
	`${repeated(60, n => `export function f${n}(a: number): number {\n\treturn a + ${n};\n}\n\n`)}export function last(): number {\n\treturn ${value};\n}\n`;
const tests = value =>
	`declare const test: (name: string, body: () => void) => void;\n${repeated(60, n => `test('adds ${n}', () => {\n\tMath.abs(${n || value});\n});\n\n`)}`;

/** Each gives the file's text after that run. */
const EDITS = {
	'an Edit': {tool: 'Edit', path: SOURCE, text: source},
	'a Write': {tool: 'Write', path: SOURCE, text: source},
	'the first Write to a file in a turn': {tool: 'Write', path: SOURCE, text: source, isFirst: true},
	'an Edit to a file of 60 tests': {tool: 'Edit', path: TESTS, text: tests},
	'an Edit that fixes an error': {tool: 'Edit', path: SOURCE, text: source, broken: () => source("'text'")},
};

function agentWith(program) {
	const project = projectWithModules(500);
	project.write(SOURCE, source(0));
	project.write(TESTS, tests(0));
	committed(project);
	const run = (words, input) =>
		spawnSync(process.execPath, [program, ...words], {cwd: project.root, env: project.env, input});
	const hook = (hook_event_name, fields) =>
		run(['hook', '--start'], JSON.stringify({hook_event_name, session_id: 's', cwd: project.root, ...fields}));
	let calls = 0;
	function call(tool_name, path, content) {
		const change = tool_name === 'Write' ? {content} : {old_string: project.read(path), new_string: content};
		const fields = {
			tool_name,
			tool_use_id: `toolu_${++calls}`,
			tool_input: {file_path: project.path(path), ...change},
		};
		hook('PreToolUse', fields);
		project.write(path, content);
		return timed(() => hook('PostToolUse', fields));
	}
	hook('SessionStart', {source: 'startup'});
	run(['check']);
	hook('UserPromptSubmit', {prompt: 'Go.'});
	return {
		async edit({tool, path, text, broken, isFirst}) {
			if (isFirst) hook('UserPromptSubmit', {prompt: 'Go on.'});
			if (broken) await call(tool, path, broken());
			return call(tool, path, text(calls + 1));
		},
		async end() {
			run(['stop']);
			await project.remove();
		},
	};
}

export default async function measure() {
	const own = agentWith(bin);
	const peer = process.env.SIDELIGHT_PEER && agentWith(process.env.SIDELIGHT_PEER);
	const floor = () => timed(() => spawnSync(process.execPath, ['-e', '0']));
	const rows = [];
	try {
		for (const [name, edit] of Object.entries(EDITS)) {
			const {value, referenceValue} = await interleaved(RUNS, {
				value: () => own.edit(edit),
				referenceValue: peer ? () => peer.edit(edit) : floor,
			});
			const against = peer ? {reference: 'the other build', goal: 1.1} : {reference: '`node -e 0`'};
			rows.push({what: `Hook after ${name}`, value, referenceValue, unit: 'ms', ...against});
		}
	} finally {
		await Promise.all([own.end(), peer?.end()]);
	}
	return rows;
}
