/** Whichever of a rebase's steps the recorder sees, the commits that it replays stay the work of whoever made them. */
import {statSync} from 'node:fs';
import {describe, expect, test, vi} from 'vitest';
import {isRebaseRunning} from '../../../source/project/checkouts.js';
import {integrationsBetween} from '../../../source/project/head-moves.js';
import {behindMain, setLine} from '../../support/behind-main.js';
import {shell, treeOf} from '../../support/recorder.js';

const record = ({project, recorder}, script) => recorder.record(() => shell(project, script));
const ownIds = recorder =>
	recorder
		.edits()
		.filter(edit => !edit.broughtBy)
		.map(edit => edit.id);

const COMMITS = `
	echo first > mine.txt; echo one > created.txt; rm dropped.txt; ${setLine(10, 'first')}; git add -A; git commit -qm first
	echo second > mine.txt; echo two >> created.txt; ${setLine(18, 'second')}; git commit -qam second`;
/** Stops before each commit. */
const START = `GIT_SEQUENCE_EDITOR="perl -pi -e 's/^pick/break\\npick/'" git rebase -qi main 2>&1`;
const CONTINUE = 'GIT_EDITOR=true git rebase --continue 2>&1';

describe('undoing what is not marked leaves the files of main', () => {
	const STEPS = {commits: COMMITS, start: START, pick: CONTINUE, end: CONTINUE};
	const SEEN = ['start', 'pick', 'start pick', 'commits start', 'commits pick', 'commits start pick'];

	async function expectOwnWorkUndone({project, recorder, mainTree}) {
		await recorder.catchUp();
		await recorder.run({kind: 'edits', ids: ownIds(recorder)});
		expect(treeOf(project.root)).toEqual(mainTree);
	}

	test.each(SEEN)('with a look after: %s', async seen => {
		const world = await behindMain();
		for (const [name, script] of Object.entries(STEPS)) {
			shell(world.project, script);
			if (seen.includes(name)) await world.recorder.catchUp();
		}
		await expectOwnWorkUndone(world);
	});

	// Git goes on between the reading of HEAD and that of the files.
	test.each([true, false])(
		'with the files ahead of HEAD, and the commits recorded before: %s',
		async isRecorded => {
			const world = await behindMain();
			shell(world.project, COMMITS);
			if (isRecorded) await world.recorder.catchUp();
			await record(
				world,
				`${START}; git read-tree -m -u "$(git merge-base main feature)" HEAD feature
			git show feature:shared.txt > shared.txt; ${setLine(2, 'theirs')}`,
			);
			shell(world.project, `git read-tree --reset -u HEAD; ${CONTINUE}; ${CONTINUE}`);
			await expectOwnWorkUndone(world);
		},
	);

	test.each(['commits start', 'commits', 'start', 'neither'])(
		"with main's files recorded before HEAD has moved, and a look after: %s",
		async seen => {
			const world = await behindMain();
			shell(world.project, COMMITS);
			if (seen.includes('commits')) await world.recorder.catchUp();
			await record(world, 'git read-tree -m -u main');
			shell(world.project, `git read-tree -m -u HEAD; ${START}`);
			if (seen.includes('start')) await world.recorder.catchUp();
			shell(world.project, `${CONTINUE}; ${CONTINUE}`);
			await expectOwnWorkUndone(world);
		},
	);
});

test('the resolution of a conflict stays an edit of its own when the rebase goes on', async () => {
	const world = await behindMain();
	const change = await record(world, `${setLine(2, 'mine')}; git commit -qam mine`);
	await record(world, '! git rebase main 2>&1');
	const resolution = await record(world, 'echo both > shared.txt');
	await record(world, `git add -A; ${CONTINUE}`);
	expect(ownIds(world.recorder)).toEqual([change, resolution]);
});

test('moves that git has made since HEAD was read are left for the next look', async () => {
	const {project} = await behindMain();
	const head = script => shell(project, `{ ${script}; } >/dev/null; git rev-parse HEAD`).trim();
	const [mine, started, ended] = [COMMITS, START, `${CONTINUE}; ${CONTINUE}`].map(head);
	expect([
		integrationsBetween(project.root, mine, started),
		integrationsBetween(project.root, started, ended),
	]).toEqual([
		[{by: 'rebase', from: mine, to: started, onto: started, isContinued: false}],
		[{by: 'rebase', from: started, to: ended, isContinued: true}],
	]);
});

test('a rebase counts as running while it takes steps or holds the index, and its stop is recorded unasked', async () => {
	const {project, recorder} = await behindMain();
	const isRunningAfter = script => {
		shell(project, script);
		return isRebaseRunning(project.root);
	};
	expect(isRunningAfter(`${COMMITS}; touch .git/index.lock`)).toBe(false);
	shell(project, `rm .git/index.lock; ${START}`);
	vi.useFakeTimers({toFake: ['Date'], now: statSync(project.path('.git/rebase-merge')).mtimeMs + 500});
	const isRunningAfterStep = isRebaseRunning(project.root);
	vi.useRealTimers();
	expect(isRunningAfterStep).toBe(true);
	expect(isRunningAfter('touch -t 200001010000 .git/rebase-merge; touch .git/index.lock')).toBe(true);
	expect(isRunningAfter('rm .git/index.lock')).toBe(false);
	await recorder.editsArrive(1);
});
