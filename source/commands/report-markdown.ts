/** A report as Markdown for a pull request. Invariant: outside text is in code, where it cannot link, mention or close anything. */
import type {TurnTests, TurnVerdict, Verdicts} from '../model/turns.js';
import {concernWords} from '../model/words/concerns.js';
import {isHeldByOthers, signOfTurn} from '../model/words/turns.js';
import {printableLine} from '../system/printable.js';
import {count} from '../system/words.js';
import {codeSpan, fenced} from './transcripts/safe-markdown.js';

const MOST_LISTED = 20;
const LONGEST_TITLE = 72;

const code = (text: string): string => codeSpan(printableLine(text.replace(/\s+/g, ' ').trim()));

function itemsBelow(items: readonly string[]): string[] {
	const more = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more`] : [];
	return [...items.slice(0, MOST_LISTED), ...more].map(item => `  - ${item}`);
}

function testsItem(tests: TurnTests | null): string[] {
	if (!tests) return ['- No tests were run'];
	const {outcome, passed, failed, skipped, failures, editsSince, wereMendedLater} = tests;
	const counts = [failed && `${failed} failed`, passed && `${passed} passed`, skipped && `${skipped} skipped`];
	const words = {
		passed: wereMendedLater
			? 'Tests failed, and passed in a later turn'
			: `${editsSince > 0 ? '○' : '✓'} Tests passed`,
		failed: '✖ Tests failed',
		unknown: '? Tests ran with no known result',
	}[outcome];
	const inBrackets = counts.some(Boolean) ? ` (${counts.filter(Boolean).join(', ')})` : '';
	const since = editsSince > 0 ? `, and ${count(editsSince, 'edit')} followed` : '';
	return [`- ${words}${inBrackets}${since}`, ...itemsBelow(failures.map(code))];
}

function checksItem({errors, isComplete, files}: TurnVerdict, unchecked: readonly string[]): string[] {
	const found = errors > 0 ? [`- ✖ ${count(errors, 'new error')} left`] : [];
	if (!isComplete) return [...found, '- ? Not all was checked', ...itemsBelow(unchecked.map(code))];
	return errors > 0 || files.length === 0 ? found : ['- No new errors'];
}

function turnMarkdown(turn: TurnVerdict, {unchecked, hasOpenItems}: Verdicts): string {
	const {reply, files, commits, concerns, unreviewedHunks} = turn;
	const prompt = turn.prompt?.trim() ?? '';
	const [firstLine = ''] = prompt.split('\n');
	const title =
		firstLine.length > LONGEST_TITLE ? `${firstLine.slice(0, LONGEST_TITLE - 1).toWellFormed()}…` : firstLine;
	const listed = (heading: string, items: string[]) =>
		items.length > 0 ? [`- ${heading}`, ...itemsBelow(items)] : [];
	const facts = [
		...checksItem(turn, unchecked),
		...testsItem(turn.tests),
		...(isHeldByOthers(turn, hasOpenItems) ? ['- ? Another turn has a failing test or a concern'] : []),
		...listed(
			`! ${count(concerns.length, 'concern')}`,
			concerns.map(concern => code(concernWords(concern))),
		),
		...(files.length > 0
			? listed(`${count(files.length, 'file')} changed`, files.map(code))
			: ['- No files changed']),
		...listed(
			count(commits.length, 'commit'),
			commits.map(({hash, subject}) => `${hash.slice(0, 10)} ${code(subject)}`),
		),
		...(unreviewedHunks > 0 ? [`- ${count(unreviewedHunks, 'hunk')} to review`] : []),
	];
	return [
		`## ${signOfTurn(turn, hasOpenItems)} ${title ? code(title) : 'A turn whose prompt is not on record'}`,
		prompt !== title && fenced(prompt, 'text'),
		facts.join('\n'),
		reply?.trim() && `Its closing reply:\n\n${fenced(reply.trim(), 'text')}`,
	]
		.filter(Boolean)
		.join('\n\n');
}

export function reportMarkdown(verdicts: Verdicts): string {
	const {turns, otherErrors, otherFailingTests, otherConcerns} = verdicts;
	const others = [
		otherErrors > 0 && count(otherErrors, 'new error'),
		otherFailingTests > 0 && count(otherFailingTests, 'failing test'),
		otherConcerns > 0 && count(otherConcerns, 'concern'),
	].filter(Boolean);
	const besides = others.length > 0 ? [`Also open, from other work: ${others.join(', ')}.`] : [];
	return [...turns.map(turn => turnMarkdown(turn, verdicts)), ...besides].join('\n\n');
}
