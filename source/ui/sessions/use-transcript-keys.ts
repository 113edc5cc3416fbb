/** What the keys do in an open transcript. The keys that lead to another pane are in `cross-pane-keys.ts`. */
import {isAbsolute, resolve} from 'node:path';
import type {Step} from '../../model/steps.js';
import type {
	Direction,
	JumpTarget,
	SeekOutcome,
	TranscriptView,
	ViewOptions,
} from '../../model/transcript-browser.js';
import {useCopy, useEditor} from '../hooks/use-copy-and-edit.js';
import {useListKeys} from '../hooks/use-keys.js';
import {useScreen} from '../state/screen-state.js';
import {firstChangedLine} from '../text/diff-lines.js';
import {useCopyResumeCommand} from './resume-command.js';
import {useSessions} from './sessions-state.js';

function textOf(step: Step): string {
	if (step.kind === 'call') return step.command ?? JSON.stringify(step.input, undefined, 2);
	if (step.kind === 'diagnostics') return JSON.stringify(step.files, undefined, 2);
	return step.kind === 'result' ? step.result.text : step.text;
}

export function useTranscriptKeys(view: TranscriptView): void {
	const {browser, request, query, list, clearSearch, reportSearch} = useSessions();
	const {say, focus} = useScreen();
	const copy = useCopy();
	const copyResumeCommand = useCopyResumeCommand();
	const openEditor = useEditor();
	const selected = view.step;

	const seek = (what: string, direction: Direction, find: () => Promise<SeekOutcome>) => () =>
		request(async () => {
			if ((await find()) === 'none') say(`There is no ${direction > 0 ? 'later' : 'earlier'} ${what}.`);
		});
	const jump = (target: JumpTarget, direction: Direction) =>
		seek(target, direction, () => browser.jump(target, direction));
	const nextAgent = (direction: Direction) =>
		seek('subagent beside this one', direction, () => browser.nextSibling(direction));
	const nextMatch = (direction: Direction) => () =>
		query
			? request(async () => reportSearch(query, await browser.findNext(query, direction)))
			: say('Press / to search first.');
	const toggle = (option: keyof ViewOptions) => () => request(() => browser.toggle(option));

	async function enter(): Promise<void> {
		const outcome = await browser.enter();
		if (outcome === 'missing') say("This call's subagent has no transcript on disk.");
		if (outcome === 'missing' || outcome === 'no-subagent') focus('detail');
	}

	function back(): unknown {
		if (query) return clearSearch();
		list.select(view.ref);
		return request(() => browser.back());
	}

	function editFile(): unknown {
		const call = selected?.step.kind === 'call' ? selected.step : undefined;
		const diff = call?.diffs?.[0];
		const path = call?.path ?? diff?.path;
		const isOnThisMachine = path && (isAbsolute(path) || isAbsolute(view.cwd));
		if (!isOnThisMachine) return say('This step names no file on this machine.');
		const hunk = diff?.isNumbered ? diff.hunks[0] : undefined;
		return openEditor(resolve(view.cwd, path), hunk && firstChangedLine(hunk));
	}

	useListKeys('sessions', {
		back,
		enter: () => request(enter),
		follow: () => request(() => browser.move(Number.POSITIVE_INFINITY)),
		'next-prompt': jump('prompt', 1),
		'previous-prompt': jump('prompt', -1),
		'next-error': jump('error', 1),
		'previous-error': jump('error', -1),
		'next-edit': jump('edit', 1),
		'previous-edit': jump('edit', -1),
		'next-sibling': nextAgent(1),
		'previous-sibling': nextAgent(-1),
		next: nextMatch(1),
		previous: nextMatch(-1),
		'show-all': toggle('showsAll'),
		'next-view': toggle('showsAll'),
		'previous-view': toggle('showsAll'),
		'show-raw': toggle('showsRaw'),
		unfold: toggle('isUnfolded'),
		edit: editFile,
		copy: () => copyResumeCommand(view.ref, view.cwd),
		'copy-step': () =>
			selected && copy(view.showsRaw ? (selected.raw?.join('\n') ?? '') : textOf(selected.step), 'the step'),
	});
}
