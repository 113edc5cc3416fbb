/** Tells the Sessions pane which edits and problems belong to a step, a subagent or a session. */
import {count} from '../../base/words.js';
import {type AgentScope, isInScope} from '../../engine/agents/scope.js';
import type {Engine} from '../../engine/engine.js';
import type {Edit} from '../../history/types.js';
import {problemLine} from '../diagnostics/rows.js';
import type {SessionLinks} from '../sessions/links.js';
import {bold, colored, dim, type Line} from '../text/line.js';
import {editRowLine} from '../undo/draw-row.js';

const MOST_LISTED = 8;

export class WorkLinks implements SessionLinks {
	#breaking: {edits: Edit[]; standing: Map<number | null, number>} | undefined;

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
		const left = own.reduce((sum, edit) => sum + (standing.get(edit.id) ?? 0), 0);
		if (left > 0) return [colored('red', `✖ ${left} `)];
		return own.length > 0 && scope.kind !== 'session' ? [dim('✖ fixed ')] : [];
	}

	describe(scope: AgentScope, width: number): Line[] {
		const edits = this.editsOf(scope).reverse();
		if (edits.length === 0) return [];
		const ids = new Set<number | null>(edits.map(edit => edit.id));
		const problems = this.engine.checks.ledger
			.files()
			.flatMap(file => file.problems.filter(({editId}) => ids.has(editId)));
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

	#findBreaking() {
		const standing = new Map<number | null, number>();
		for (const {problems} of this.engine.checks.ledger.files()) {
			for (const {editId, diagnostic} of problems) {
				if ((diagnostic.severity ?? 5) <= 2) standing.set(editId, (standing.get(editId) ?? 0) + 1);
			}
		}
		return {
			edits: this.engine.timeline.edits.filter(edit => edit.introduced > 0 && edit.author.kind === 'agent'),
			standing,
		};
	}
}
