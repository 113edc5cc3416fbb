/** What the keys do to the hunk under review. They work while only the diff is on screen, too. */
import {join} from 'node:path';
import {useRef} from 'react';
import {agentLabel, agentName} from '../../model/agent-id.js';
import {LONGEST_COMMENT} from '../../model/comments.js';
import {isUndoTarget} from '../../model/edits.js';
import type {SessionState} from '../../model/repository.js';
import type {EditSelection, Part, Reviewable, ReviewFile} from '../../model/review.js';
import {unifiedDiff} from '../../model/words/unified-diff.js';
import {count} from '../../system/words.js';
import {useCopy, useEditor} from '../hooks/use-copy-and-edit.js';
import {type KeyHandlers, useListKeys} from '../hooks/use-keys.js';
import {useScreen} from '../state/screen-state.js';
import {useModel, useTree} from '../state/tree-state.js';
import {type Choice, choicesForScopes, taking} from '../undo/choices.js';
import {editsOf, linesNow} from './headings.js';
import {useReview} from './review-state.js';
import {ALL_UNREVIEWED, UNREVIEWED, workScope} from './scope.js';

const CONTEXT_STEP = 10;

const DELIVERY_WORDS: Record<SessionState, string> = {
	working: 'with the next hook',
	waiting: 'with your next prompt',
	done: 'with your next prompt',
	ended: 'on resuming',
};

interface Shown {
	selection: EditSelection;
	file: ReviewFile;
	part: Reviewable;
}

/** Wraps a key that needs a hunk. Nothing is done to one that is not on screen: the first press shows it. */
function useWithShown(): (act: (shown: Shown) => unknown) => () => unknown {
	const {list, file, part, isDiffShown} = useReview();
	const {focus} = useScreen();
	return act => () => {
		if (!list || !file || !part) return undefined;
		return isDiffShown.current ? act({selection: list.selection, file, part}) : focus('detail');
	};
}

function useDecisionKeys(): KeyHandlers {
	const review = useReview();
	const {hunk, hunks, index, scope} = review;
	const {say, ask, openOverlay} = useScreen();
	const {actions, actionsOf, root, store} = useTree();
	const log = useModel(model => model.edits);
	const names = useModel(model => model.agentNames);
	const withShown = useWithShown();
	const keptParts = useRef<Part[]>([]);

	async function keep({selection, file, part}: Shown): Promise<void> {
		const kept = {path: file.pathNow, key: part.key};
		await actions.keep(selection, [kept]);
		keptParts.current.push(kept);
		const hasNext = part === file ? review.stepFile(1) : review.stepHunk(1);
		if (!hasNext && selection.kind !== 'unreviewed') say(`Kept. That was the last of ${scope.label}.`);
	}

	function drop({selection, file}: Shown): void {
		const choice = (label: string, {key, isShared}: Reviewable): Choice => ({
			label: isShared ? `${label}, with others' changes in it` : label,
			request: {kind: 'parts', selection, parts: [{path: file.pathNow, key}]},
		});
		const isOnlyPart = !hunk || (hunks.length === 1 && file.fromPath === undefined && file.notes.length === 0);
		const inRange =
			selection.kind === 'range' ? log.filter(({id}) => id > selection.after && id <= selection.through) : [];
		const choices = [
			...(isOnlyPart ? [] : [choice(`This hunk: ${index + 1} of ${hunks.length} in ${file.path}`, hunk)]),
			choice(isOnlyPart ? `This change to ${file.path}` : `This file: ${count(hunks.length, 'hunk')}`, file),
			...('work' in scope
				? choicesForScopes(log, [scope.work])
				: taking('This range', inRange.filter(isUndoTarget))),
		];
		openOverlay({kind: 'undo', choices});
	}

	function comment(shown: Shown): void {
		const author = editsOf(log, shown.part).findLast(edit => edit.author.kind === 'agent')?.author;
		if (author?.kind !== 'agent') {
			say('No agent is known to have made this, so there is no one to tell.');
			return;
		}
		const {sessionId} = author;
		const lines = hunk && shown.file.change !== 'delete' ? linesNow(shown.file, hunk) : undefined;
		async function send(text: string): Promise<void> {
			// The session's hooks go to the tree of its main agent, which a subagent may have left.
			const session = store.get().sessions.find(({id}) => id === sessionId);
			const home = session?.root ?? root;
			const path = home === root ? shown.file.pathNow : join(root, shown.file.pathNow);
			await actionsOf(home).comment({sessionId, path, lines, text});
			const agent = {sessionId, agentId: null};
			const when = DELIVERY_WORDS[session?.state ?? 'done'];
			say(`It goes ${when} to ${agentLabel(agent, agentName(names, agent))}.`);
			// The comment is sent either way, and a hunk that has changed meanwhile stays for review.
			await Promise.allSettled([keep(shown)]);
		}
		ask({label: 'Comment: ', longest: LONGEST_COMMENT, onAnswer: send});
	}

	return {
		keep: withShown(keep),
		'keep-file': withShown(shown => keep({...shown, part: shown.file})),
		drop: withShown(drop),
		comment: withShown(comment),
		async unkeep() {
			const ids = new Set(await actions.unkeep());
			const path = log.find(({id}) => ids.has(id))?.path;
			if (path !== undefined) review.returnTo(keptParts.current.pop() ?? {path, key: ''});
			say(path === undefined ? 'Nothing has been kept.' : `What you kept last in ${path} is up for review again.`);
		},
	};
}

export function ReviewKeys(): null {
	const review = useReview();
	const {file, hunk, part, look, setLook, scope} = review;
	const {focus, say} = useScreen();
	const {actions, root} = useTree();
	const log = useModel(model => model.edits);
	const copy = useCopy();
	const openEditor = useEditor();
	const withShown = useWithShown();
	const widen = (by: number) => setLook({...look, moreContext: Math.max(0, look.moreContext + by)});

	useListKeys('undo', {
		...useDecisionKeys(),
		back: () => (review.query === '' ? review.close() : review.setQuery('')),
		enter: () => file && focus('detail'),
		'next-hunk': withShown(() => review.stepHunk(1)),
		'previous-hunk': withShown(() => review.stepHunk(-1)),
		'more-context': () => widen(CONTEXT_STEP),
		'less-context': () => widen(-CONTEXT_STEP),
		'ignore-space': () => setLook({...look, ignoresSpace: !look.ignoresSpace}),
		unfold: review.toggleFold,
		'show-all': () => review.open(scope === UNREVIEWED ? ALL_UNREVIEWED : UNREVIEWED, file?.pathNow),
		async 'review-turn'() {
			const edit = part && editsOf(log, part).findLast(({author}) => author.kind === 'agent');
			const turn = edit && (await actions.turnOf(edit.id));
			if (turn) review.open(workScope(turn), file?.pathNow);
			else say('No turn is known to have made this.');
		},
		edit: () => file && openEditor(join(root, file.pathNow), hunk && linesNow(file, hunk)[0]),
		copy: () => file && copy(unifiedDiff(file), `the diff of ${file.path}`),
	});
	return null;
}
