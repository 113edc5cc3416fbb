/** The JSON that commands print. Scripts rely on these fields, so they are listed here one by one. */

import type {Concern} from '../model/concerns.js';
import type {Edit} from '../model/edits.js';
import type {Problem} from '../model/problems.js';
import type {TurnVerdict} from '../model/turns.js';

const SEVERITIES: Record<number, string> = {1: 'error', 2: 'warning', 3: 'information', 4: 'hint'};

type ListedProblem = Pick<Problem, 'path' | 'diagnostic' | 'isNew' | 'editId'>;

export const problemJson = ({path, diagnostic, isNew, editId}: ListedProblem) => ({
	path,
	line: (diagnostic.range?.start.line ?? 0) + 1,
	column: (diagnostic.range?.start.character ?? 0) + 1,
	severity: SEVERITIES[diagnostic.severity ?? 1] ?? 'error',
	message: diagnostic.message,
	code: diagnostic.code,
	source: diagnostic.source,
	isNew,
	editId,
});

export const editJson = (edit: Edit) => ({
	id: edit.id,
	path: edit.path,
	fromPath: edit.fromPath,
	kind: edit.kind,
	time: new Date(edit.time).toISOString(),
	undone: edit.undone,
	introduced: edit.introduced,
	fixed: edit.fixed,
	author: edit.author,
	broughtBy: edit.broughtBy,
	burst: edit.burst,
	lines: edit.lines,
	within: edit.within,
	command: edit.command,
	offline: edit.offline,
	unrestorable: edit.unrestorable,
	branch: edit.checkout?.branch ?? null,
	commit: edit.checkout?.commit ?? null,
	fromBranch: edit.fromCheckout?.branch,
});

export const concernJson = ({kind, path, line, editId, message}: Concern) => ({kind, path, line, editId, message});

export const turnJson = ({tests, ...turn}: TurnVerdict) => ({
	sessionId: turn.sessionId,
	client: turn.client,
	started: new Date(turn.startedAt).toISOString(),
	prompt: turn.prompt,
	reply: turn.reply,
	files: turn.files.length,
	paths: turn.files,
	commits: turn.commits.map(({hash}) => hash),
	errors: turn.errors,
	complete: turn.isComplete,
	unreviewedHunks: turn.unreviewedHunks,
	tests: tests && {
		outcome: tests.outcome,
		passed: tests.passed,
		failed: tests.failed,
		skipped: tests.skipped,
		failures: tests.failures,
		editsSince: tests.editsSince,
	},
	concerns: turn.concerns.map(concernJson),
});
