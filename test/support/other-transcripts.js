/** Small transcripts of Codex, Gemini CLI and opencode in a scratch home, and ways to read them as sidelight does. */
import {appendFileSync, mkdirSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {onTestFinished, vi} from 'vitest';
import {loadReaders} from '../../source/agents/readers.js';
import {projectTranscripts} from '../../source/agents/transcript-source.js';
import {headline} from '../../source/model/words/steps.js';
import {detailsOf, readWhole} from '../../source/transcripts/step-lists.js';
import {testProject} from './project.js';

export const START = Date.UTC(2026, 0, 5, 12);

/** A project whose home is this process's too. */
export function projectAtHome(files) {
	const project = testProject(files);
	vi.stubEnv('HOME', project.env.HOME);
	for (const name of ['CODEX_HOME', 'GEMINI_CLI_HOME', 'XDG_DATA_HOME']) vi.stubEnv(name, '');
	return project;
}

/** Gives a function that appends records, a second apart. */
export function logAt(project, pathInHome) {
	const path = join(project.env.HOME, pathInHome);
	mkdirSync(dirname(path), {recursive: true});
	let seconds = 0;
	const stamped = record => ({timestamp: new Date(START + 1000 * seconds++).toISOString(), ...record});
	const lineOf = record => (typeof record === 'string' ? record : `${JSON.stringify(stamped(record))}\n`);
	return Object.assign((...records) => appendFileSync(path, records.map(lineOf).join('')), {path});
}

export const readerOf = async (project, client) =>
	(await loadReaders(project.root)).find(({name}) => name === client);

export async function listed(reader, isAll = false) {
	const entries = [];
	for await (const entry of reader.sessions(isAll)) entries.push(entry);
	return entries;
}

/** Each step in a line, with `~` before one that was rewound and `!` before one that failed. */
export async function stepLines(reader, ref) {
	const {steps, state} = await readWhole(reader, ref);
	return [...detailsOf(steps)].map(({step, isAbandoned}) => {
		const {label, text} = headline(step, state.cwd);
		return `${isAbandoned ? '~' : ''}${step.result?.isError ? '!' : ''}${label} ${text}`.trim();
	});
}

/** The calls that the engine is told of, and any bugs, as they come. */
export function followedCalls(project, since = START) {
	const told = [];
	const listener = {onCall: call => told.push(call), onWritten() {}, onBug: error => told.push(error)};
	onTestFinished(projectTranscripts(project.root).follow(since, listener));
	return told;
}
