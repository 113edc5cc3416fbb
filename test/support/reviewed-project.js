/** A recorder on a scratch project, with the calls that a review makes. */
import {execFileSync} from 'node:child_process';
import {shell, watchedProject} from './recorder.js';

const AGENT = {kind: 'agent', sessionId: 's', agentId: null, toolUseId: 't', tool: 'Bash', certainty: 'exact'};

export const UNREVIEWED = {kind: 'unreviewed'};

export const changedLinesIn = hunks => hunks.flatMap(({lines}) => lines.filter(line => /^[+-]/.test(line)));

export async function reviewedProject(files) {
	const {project, recorder} = await watchedProject(files);
	const ids = [];
	const partOf = (file, hunk) => [{path: file.pathNow, key: (hunk ?? file).key}];
	return {
		...{project, recorder, ids},
		/** All the agent's edits so far. */
		turn: {kind: 'edits', ids},
		/** Takes a function or a shell script. */
		async agent(change) {
			const before = recorder.edits().length;
			await recorder.record(typeof change === 'string' ? () => shell(project, change) : change);
			const made = recorder.edits().slice(before);
			recorder.annotate(made.map(({id}) => ({id, author: AGENT})));
			ids.push(...made.map(({id}) => id));
		},
		review: selection =>
			recorder.reviewFiles(
				selection,
				recorder.changedFiles(selection).files.map(file => file.pathNow),
			),
		keep: (selection, file, hunk) => recorder.keep(selection, partOf(file, hunk)),
		drop: (selection, file, hunk) => recorder.run({kind: 'parts', selection, parts: partOf(file, hunk)}),
		applyPatch(selection, ...flags) {
			const input = Buffer.from(recorder.netPatch(selection, []).patch.base64, 'base64');
			execFileSync('git', ['apply', ...flags, '-'], {cwd: project.root, input, env: project.env, stdio: 'pipe'});
		},
	};
}
