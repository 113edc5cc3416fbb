/** Tells the Sessions pane which edits and problems belong to a step, a subagent or a session. */
import {type ReactElement, type ReactNode, useMemo} from 'react';
import {isError, isErrorOrWarning} from '../model/counts.js';
import {type Edit, editBehind} from '../model/edits.js';
import type {Model} from '../model/model.js';
import type {FileProblems, Problem} from '../model/problems.js';
import type {RepositoryState} from '../model/repository.js';
import {type AgentScope, editsInScope} from '../model/scope.js';
import {addTo, memoized, remembered} from '../system/collections.js';
import {count} from '../system/words.js';
import {problemLine} from './diagnostics/rows.js';
import {type WorkLinks, WorkLinksContext} from './sessions/links.js';
import {useRepository} from './state/tree-state.js';
import {bold, dim, type Line, paragraphs} from './text/line.js';
import {severitySpan} from './text/severity.js';
import {treeName} from './trees/tree-lines.js';
import {editRowLine} from './undo/draw-row.js';

const MOST_LISTED = 8;

/** The errors and warnings that still stand, by the edit that caused them. */
function problemsByEdit(edits: readonly Edit[], files: readonly FileProblems[]): Map<number, Problem[]> {
	const byEdit = new Map<number, Problem[]>();
	for (const problem of files.flatMap(file => file.problems).filter(isErrorOrWarning)) {
		const edit = editBehind(edits, problem.editId);
		if (edit) addTo(byEdit, edit.id, problem);
	}
	return byEdit;
}

type TreeLinks = Omit<WorkLinks, 'stateOf'>;

function treeLinks({edits, problemFiles: files, baselineEditId}: Model): TreeLinks {
	// Made when a row first asks, and kept until the model changes, so that a frame scans no log.
	let standing: Map<number, Problem[]> | undefined;
	let breaking: Edit[] | undefined;
	const marks = new Map<string, Line>();

	function problemsOf(some: readonly Edit[]): Problem[] {
		standing ??= problemsByEdit(edits, files);
		return some.flatMap(edit => standing?.get(edit.id) ?? []);
	}

	/** The counts of its problems that still stand, or a faint sign if all that it broke has been mended. */
	function markOf(scope: AgentScope): Line {
		breaking ??= edits.filter(edit => edit.introduced > 0 && edit.author.kind === 'agent');
		const own = editsInScope(breaking, scope);
		if (own.length === 0) return [];
		const left = problemsOf(own);
		const errors = left.filter(isError).length;
		const badge = (severity: number, amount: number) => (amount > 0 ? [severitySpan(severity, ` ${amount} `)] : []);
		if (left.length > 0) return [...badge(1, errors), ...badge(2, left.length - errors)];
		if (scope.kind === 'session') return [];
		const sign = own.some(edit => edit.introduced > edit.introducedWarnings) ? '✖' : '⚠';
		// What an edit before the baseline broke is part of it, mended or not.
		const isBeforeBaseline = own.some(edit => !edit.undone && edit.id <= baselineEditId);
		return [dim(`${sign} ${isBeforeBaseline ? 'earlier' : 'fixed'} `)];
	}

	return {
		mark: scope => remembered(marks, JSON.stringify(scope), () => markOf(scope)),
		describe(scope, width) {
			const own = editsInScope(edits, scope).reverse();
			if (own.length === 0) return [];
			const problems = problemsOf(own);
			return [
				[bold(count(own.length, 'edit')), dim('  d goes there, z undoes')],
				...own.slice(0, MOST_LISTED).map(edit => editRowLine(edit, true, Math.min(width, 72))),
				...(problems.length > 0 ? [[bold(count(problems.length, 'new problem')), dim('  p goes there')]] : []),
				...problems.slice(0, MOST_LISTED).map(problem => [dim(problem.path), ...problemLine(problem)]),
			];
		},
	};
}

const linksOf = memoized(treeLinks, new WeakMap());

function workLinks({trees, sessions}: RepositoryState): WorkLinks {
	return {
		mark: scope => trees.flatMap(({model}) => linksOf(model).mark(scope)),
		describe(scope, width) {
			const parts = trees.map(tree => {
				const [first, ...rest] = linksOf(tree.model).describe(scope, width);
				if (!first) return [];
				const name = trees.length > 1 ? [bold(`${treeName(tree)}: `)] : [];
				return [[...name, ...first], ...rest];
			});
			return paragraphs(...parts);
		},
		stateOf: sessionId => sessions.find(({id}) => id === sessionId)?.state,
	};
}

export function WorkLinksProvider({children}: {children: ReactNode}): ReactElement {
	const repository = useRepository(whole => whole);
	const links = useMemo(() => workLinks(repository), [repository]);
	return <WorkLinksContext value={links}>{children}</WorkLinksContext>;
}
