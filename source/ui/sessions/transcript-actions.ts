/** What the keys do in an open transcript. */
import {isAbsolute, resolve} from 'node:path';
import {asText} from '../../base/fields.js';
import type {Remote} from '../../base/remote.js';
import type {Browser} from '../../transcripts/browser/browser.js';
import type {Direction, SeekOutcome, TranscriptView} from '../../transcripts/browser/types.js';
import {hunksOf} from '../../transcripts/steps/call-parts.js';
import {fileOf} from '../../transcripts/steps/headline.js';
import type {Step} from '../../transcripts/steps/types.js';
import {rowsMoved} from '../cursor.js';
import type {Action} from '../keys.js';
import type {PaneHost} from '../pane.js';
import {copyResumeCommand} from './resume-command.js';

export interface Situation {
	host: PaneHost;
	view: TranscriptView;
	query: string;
	height: number;
}

export function reportSearch(host: PaneHost, query: string, outcome: SeekOutcome): void {
	if (outcome === 'none') host.say(`"${query}" is not in this transcript.`);
	if (outcome === 'wrapped') host.say('The search went on from the other end.');
}

function textOf(step: Step): string {
	if (step.kind === 'call') return asText(step.input.command) ?? JSON.stringify(step.input, undefined, 2);
	if (step.kind === 'diagnostics') return JSON.stringify(step.files, undefined, 2);
	return step.kind === 'result' ? step.result.text : step.text;
}

/** Runs the editor, which may take any time, so the next key must wait for it. */
export async function editFile({host, view}: Situation): Promise<void> {
	const call = view.step?.step;
	const path = call?.kind === 'call' && fileOf(call);
	if (!path || !(isAbsolute(path) || isAbsolute(view.cwd)))
		return host.say('This step names no file on this machine.');
	const diff = hunksOf(call);
	const hunk = diff?.isNumbered ? diff.hunks[0] : undefined;
	const line =
		hunk &&
		hunk.newStart +
			Math.max(
				0,
				hunk.lines.findIndex(each => !each.startsWith(' ')),
			);
	await host.edit(resolve(view.cwd, path), line);
}

export async function actOnTranscript(
	action: Action,
	browser: Remote<Browser>,
	situation: Situation,
): Promise<void> {
	const {host, view, query, height} = situation;
	const distance = action === 'follow' ? Number.POSITIVE_INFINITY : rowsMoved(action, height);
	if (distance !== undefined) return browser.move(distance);
	const direction: Direction = action.startsWith('previous') ? -1 : 1;
	const reportNone = (what: string, outcome: SeekOutcome) => {
		if (outcome === 'none') host.say(`There is no ${direction > 0 ? 'later' : 'earlier'} ${what}.`);
	};
	switch (action) {
		case 'next-prompt':
		case 'previous-prompt':
			return reportNone('prompt', await browser.jump('prompt', direction));
		case 'next-error':
		case 'previous-error':
			return reportNone('error', await browser.jump('error', direction));
		case 'next-edit':
		case 'previous-edit':
			return reportNone('edit', await browser.jump('edit', direction));
		case 'next-agent':
		case 'previous-agent':
			return reportNone('subagent beside this one', await browser.nextSibling(direction));
		case 'next-match':
		case 'previous-match':
			if (!query) return host.say('Press / to search first.');
			return reportSearch(host, query, await browser.findNext(query, direction));
		case 'show-all':
		case 'next-view':
		case 'previous-view':
			return browser.toggle('showsAll');
		case 'show-raw':
			return browser.toggle('showsRaw');
		case 'unfold':
			return browser.toggle('isUnfolded');
		case 'copy':
			return copyResumeCommand(host, view.ref.sessionPath, view.cwd);
		case 'copy-step':
			if (view.step)
				host.copy(view.showsRaw ? (view.step.raw?.join('\n') ?? '') : textOf(view.step.step), 'the step');
			return;
		case 'back':
			return browser.back();
		case 'enter': {
			const outcome = await browser.enter();
			if (outcome === 'missing') host.say("This call's subagent has no transcript on disk.");
			if (outcome === 'missing' || outcome === 'no-subagent') host.focusDetail();
		}
	}
}
