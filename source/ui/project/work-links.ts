/** Tells the Sessions pane which edits and problems belong to a step, a subagent or a session. */
import {count} from '../../base/words.js';
import {isErrorOrWarning} from '../../diagnostics/counts.js';
import type {FileProblems, Problem} from '../../diagnostics/ledger.js';
import {type AgentScope, isInScope} from '../../engine/agents/scope.js';
import type {Engine} from '../../engine/engine.js';
import type {Edit} from '../../history/types.js';
import {problemLine} from '../diagnostics/rows.js';
import type {SessionLinks} from '../sessions/links.js';
import {bold, colored, dim, type Line} from '../text/line.js';
import {editRowLine} from '../undo/draw-row.js';

const MOST_LISTED = 8;

export class WorkLinks implements SessionLinks {
	/** By edit, the errors and warnings that still stand, as of these files. */
	#standing = {files: [] as readonly FileProblems[], byEdit: new Map<number, Problem[]>()};

	constructor(private readonly engine: Engine) {}

	editsOf(scope: AgentScope): Edit[] {
		return this.engine.timeline.edits.filter(edit => isInScope(edit, scope));
	}

	/** The count of its problems that still stand, or a faint sign if all that it broke has been mended. */
	mark(scope: AgentScope): Line {
		const own = [...this.engine.timeline.breaking].filter(edit => isInScope(edit, scope));
		const left = own.reduce((sum, edit) => sum + (this.#problemsByEdit().get(edit.id)?.length ?? 0), 0);
		if (left > 0) return [colored('red', `✖ ${left} `)];
		if (own.length === 0 || scope.kind === 'session') return [];
		// What an edit of an earlier run broke is in the baseline now, mended or not.
		return [
			dim(own.every(edit => edit.undone || edit.id > this.engine.baselineEditId) ? '✖ fixed ' : '✖ earlier '),
		];
	}

	describe(scope: AgentScope, width: number): Line[] {
		const edits = this.editsOf(scope).reverse();
		if (edits.length === 0) return [];
		const standing = this.#problemsByEdit();
		const problems = edits.flatMap(edit => standing.get(edit.id) ?? []);
		const problemLines = problems
			.slice(0, MOST_LISTED)
			.map(problem => [dim(problem.path), ...problemLine(problem)]);
		return [
			[bold(count(edits.length, 'edit')), dim('  d goes there, z undoes')],
			...edits.slice(0, MOST_LISTED).map(edit => editRowLine(edit, true, Math.min(width, 72))),
			...(problems.length > 0
				? [[bold(count(problems.length, 'new problem')), dim('  p goes there')], ...problemLines]
				: []),
		];
	}

	#problemsByEdit(): Map<number, Problem[]> {
		const files = this.engine.checks.ledger.files();
		if (files === this.#standing.files) return this.#standing.byEdit;
		const byEdit = new Map<number, Problem[]>();
		for (const {problems} of files) {
			for (const problem of problems) {
				const edit = isErrorOrWarning(problem) ? this.engine.timeline.behind(problem.editId) : undefined;
				if (edit) byEdit.get(edit.id)?.push(problem) ?? byEdit.set(edit.id, [problem]);
			}
		}
		this.#standing = {files, byEdit};
		return byEdit;
	}
}
