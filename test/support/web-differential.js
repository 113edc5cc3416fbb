/** Compares `check --all` with a web project's own type check and lint, at the start and after random edits. */
import {sidelightJson, startWatch} from './command.js';
import {placeOf} from './web-commands.js';
import {webEdits} from './web-edits.js';

/**
 * sidelight checks after each edit, and the commands run after `every` so many. With `generate`, a check that asks for
 * a generator's command gets it first.
 */
export async function compareWithOwnCommands(
	project,
	{reference, folder = 'src', edits, every = 1, seed, generate, onStep},
) {
	await startWatch(project, {ready: 'ready'});
	const next = webEdits(project, folder, seed);
	const summary = {atStart: 0, compared: 0, generated: 0, differences: []};
	const check = () => sidelightJson(project, ['check', '--all', '--timeout', '600']);

	for (let number = 0; number <= edits; number++) {
		const step = number === 0 ? 'start' : next();
		let answer = await check();
		if (generate && answer.unchecked.some(({reason}) => /generated types/.test(reason))) {
			await generate();
			summary.generated++;
			answer = await check();
		}
		const unchecked = answer.unchecked
			.map(({reason}) => reason)
			.filter(reason => !reason.startsWith('not part of'));
		if (number % every !== 0 && unchecked.length === 0) continue;
		const ours = answer.problems.filter(({severity}) => ['error', 'warning'].includes(severity)).map(placeOf);
		const theirs = await reference(project, project.root);
		const missed = theirs === 'refuses' ? [theirs] : theirs.filter(each => !ours.includes(each));
		const extra = ours.filter(each => !theirs.includes(each));
		if (number === 0) summary.atStart = theirs.length;
		summary.compared += theirs.length;
		if (missed.length + extra.length + unchecked.length > 0)
			summary.differences.push({step, missed, extra, unchecked});
		onStep?.(step, summary);
	}
	return summary;
}
