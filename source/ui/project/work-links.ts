/** Tells the Sessions pane which edits and problems belong to a step, a subagent or a session. */
import {count} from '../../base/words.js';
import {isErrorOrWarning} from '../../diagnostics/counts.js';
import type {Problem} from '../../diagnostics/ledger.js';
import {type AgentScope, isInScope} from '../../engine/agents/scope.js';
import type {Engine} from '../../engine/engine.js';
import type {Edit} from '../../history/types.js';
import {problemLine} from '../diagnostics/rows.js';
import type {SessionLinks} from '../sessions/links.js';
import {bold, colored, dim, type Line} from '../text/line.js';
import {editRowLine} from '../undo/draw-row.js';

const MOST_LISTED = 8;

/** The agents' edits that broke something, and by edit the errors and warnings that still stand. */
type Breaking = {edits: Edit[]; standing: Map<number, Problem[]>};

export class WorkLinks implements SessionLinks {
	#breaking: Breaking | undefined;

	constructor(private readonly engine: Engine) {
		engine.on('change', () => {
			this.#breaking = undefined;
		});
	}

	editsOf(scope: AgentScope): Edit[] {
		return this.engine.timeline.edits.filter(edit => isInScope(edit, scope));
	}

	/** The count of its problems that still stand, or a faint sign if all that it broke has been mended. */
	mark(scope: AgentScope): Line {
		this.#breaking ??= this.#findBreaking();
		const {edits, standing} = this.#breaking;
		const own = edits.filter(edit => isInScope(edit, scope));
		const left = own.reduce((sum, edit) => sum + (standing.get(edit.id)?.length ?? 0), 0);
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
		this.#breaking ??= this.#findBreaking();
		const {standing} = this.#breaking;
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

	#findBreaking(): Breaking {
		const {timeline, checks} = this.engine;
		const standing = new Map<number, Problem[]>();
		for (const problem of checks.ledger.files().flatMap(file => file.problems.filter(isErrorOrWarning))) {
			const id = timeline.behind(problem.editId)?.id ?? 0;
			standing.get(id)?.push(problem) ?? standing.set(id, [problem]);
		}
		const isBreaking = (edit: Edit) =>
			edit.author.kind === 'agent' && (edit.introduced > 0 || standing.has(edit.id));
		return {edits: timeline.edits.filter(isBreaking), standing};
	}
}
