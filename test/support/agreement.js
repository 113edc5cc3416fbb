/**
 * Changes a project's inputs in a seeded order. After each change it compares the answer of a running instance with that
 * of the tool's own command. A fresh start is compared at both ends, and in a soak run at every step.
 * SIDELIGHT_REST=asleep makes each change while the checkers sleep, and `stopped` with no instance running.
 */
import {lstatSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {sidelight, sidelightJson, startWatch, until} from './command.js';
import {seeded} from './random-edits.js';
import {addToConfig} from './user-config.js';

/** These only list an edited file that no checker takes; they claim nothing about the rest. */
const ONLY_LISTS = /^(no server for|excluded by|not part of any|in no |turned off)/;

/**
 * `to` is the new text, a function of the old text, null to delete the file or folder, or `{link}`. Returns the way
 * back. What was deleted is moved back, and so keeps its old modification time.
 */
function apply(project, {path, to}, number) {
	const file = project.path(path);
	const aside = join(project.base, `aside-${number}`);
	const before = lstatSync(file, {throwIfNoEntry: false});
	if (typeof to === 'function' || (typeof to === 'string' && before)) {
		const text = readFileSync(file, 'utf8');
		const changed = typeof to === 'function' ? to(text) : to;
		if (changed === text) throw new Error(`The change to ${path} changes nothing.`);
		writeFileSync(file, changed);
		return () => writeFileSync(file, text);
	}
	if (before) renameSync(file, aside);
	const madeFolder = to === null ? undefined : mkdirSync(dirname(file), {recursive: true});
	if (typeof to === 'string') writeFileSync(file, to);
	else if (to) symlinkSync(to.link, file);
	return () => {
		rmSync(madeFolder ?? file, {recursive: true, force: true});
		if (before) renameSync(aside, file);
	};
}

export const untilAsleep = (project, options) =>
	until(async () =>
		(await sidelightJson(project, ['status'], options)).trees.every(tree => tree.awakeCheckers === 0),
	);

export async function answerOf(project, options, place) {
	const {problems, unchecked} = await sidelightJson(project, ['check', '--all', '--timeout', '600'], options);
	const errors = problems.filter(({severity}) => severity === 'error').map(place);
	return {
		errors: [...new Set(errors)].sort(),
		unchecked: unchecked.map(each => each.reason).filter(why => !ONLY_LISTS.test(why)),
	};
}

/**
 * `reference(project, cwd)` gives the tool's errors in the opened folder as `path:line`, or 'refuses'. With
 * `stopsEarly`, the tool leaves errors out once it has found one, so sidelight may list more in that case.
 */
export async function compareOverChanges(
	project,
	{
		changes,
		reference,
		opened = '',
		stopsEarly,
		place = ({path, line}) => `${path}:${line}`,
		seed = 1,
		rest = process.env.SIDELIGHT_REST,
		onStep,
	},
) {
	const cwd = project.path(opened);
	const fresh = {cwd, env: {SIDELIGHT_STATE_DIR: join(project.base, 'fresh-state')}};
	if (rest === 'asleep') addToConfig(project, {sleepMinutes: 0});
	const start = () => startWatch(project, {cwd, ready: 'ready'});
	await start();

	async function whileAtRest(change) {
		if (rest === 'asleep') await untilAsleep(project, {cwd});
		if (rest === 'stopped') await sidelight(project, ['stop'], {cwd});
		const result = change();
		if (rest === 'stopped') await start();
		return result;
	}
	const summary = {steps: 0, withErrors: 0, incomplete: [], differences: [], withoutEffect: []};

	/** `known` is the command's answer, where it has already run on these very files. */
	async function compare(step, {isAnEnd = false, known} = {}) {
		// First and alone, so that nothing gives the instance time to notice by itself.
		const running = await answerOf(project, {cwd}, place);
		const startsAfresh = isAnEnd || process.env.SIDELIGHT_SOAK === '1';
		const command = startsAfresh || !known ? reference(project, cwd) : known;
		const [anew, theirs] = await Promise.all([startsAfresh && answerOf(project, fresh, place), command]);
		summary.steps++;
		if (theirs.length > 0) summary.withErrors++;
		for (const [who, {errors, unchecked}] of Object.entries(anew ? {running, fresh: anew} : {running})) {
			const missed = theirs === 'refuses' ? [] : theirs.filter(error => !errors.includes(error));
			const extra =
				theirs === 'refuses' || (stopsEarly && theirs.length > 0)
					? []
					: errors.filter(error => !theirs.includes(error));
			const agrees = theirs === 'refuses' ? errors.length > 0 : missed.length + extra.length === 0;
			if (!agrees && unchecked.length > 0)
				summary.incomplete.push({step, who, unchecked, isRefused: theirs === 'refuses'});
			else if (!agrees) summary.differences.push({step, who, missed, extra, isRefused: theirs === 'refuses'});
			else if (unchecked.length > 0 && theirs.length === 0)
				summary.incomplete.push({step, who, unchecked, isRefused: false});
		}
		onStep?.(step, theirs, summary);
		return theirs;
	}

	const atStart = await compare('start', {isAnEnd: true});
	const random = seeded(seed);
	const waiting = [...changes];
	while (waiting.length > 0) {
		const [change] = waiting.splice(random(waiting.length), 1);
		const restore = await whileAtRest(() => apply(project, change, summary.steps));
		if (`${await compare(change.what)}` === `${atStart}`) summary.withoutEffect.push(change.what);
		await whileAtRest(restore);
		await compare(`${change.what}, restored`, {isAnEnd: waiting.length === 0, known: atStart});
	}
	return summary;
}
