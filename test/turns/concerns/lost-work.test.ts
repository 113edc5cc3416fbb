import {describe, expect, test} from 'vitest';
import {sidelight} from '../../support/command.js';
import {committed, git} from '../../support/repository.js';
import {inTurn} from '../in-turn.js';

const lines = (...words) => words.map(word => `${word}\n`).join('');
const COMMITTED = lines('one', 'two', 'three', 'four', 'five', 'six');
const MINE = COMMITTED.replace('two\n', 'two\nmy own line\n');
const NOTES = lines('first thought', 'second thought', 'third thought');
const lost = (path, how, owner = 'done by hand') => `${path}: uncommitted work ${owner} ${how}; git has no copy`;

/** The person's work is older than the history, as it is after `init`. */
const withMyWork = (more = () => {}) =>
	inTurn(
		{'a.txt': COMMITTED, 'b.txt': COMMITTED, '.gitignore': '*.log\n.env\n'},
		{
			prepare(project) {
				committed(project);
				project.write('a.txt', MINE);
				project.write('my notés.txt', NOTES);
				more(project);
			},
		},
	);

describe('a call that discards it', () => {
	test.each([
		['git checkout -q .', [lost('a.txt', 'reverted')]],
		['git reset -q --hard && git clean -qfd', [lost('a.txt', 'reverted'), lost('my notés.txt', 'deleted')]],
		['git stash -q && git stash drop -q', [lost('a.txt', 'reverted')]],
		['git checkout -q a.txt && echo seven >> a.txt', [lost('a.txt', 'overwritten')]],
		['rm a.txt', [lost('a.txt', 'deleted')]],
		['echo done > "my notés.txt"', [lost('my notés.txt', 'overwritten')]],
	])('%s', async (command, expected) => {
		const {agent, concerns} = await withMyWork();
		await agent.bash(command);
		expect((await concerns()).sort()).toEqual(expected);
	});

	test('the agent and the person are told once, and the command that they are given brings it back', async () => {
		const {agent, project, concerns, apply} = await withMyWork();
		const {told} = await agent.bash('git checkout -q .');
		expect(told).toBe(
			`sidelight: the user will see this about your edits:\n  ${lost('a.txt', 'reverted')}\nsidelight has a copy of that work, which the user can restore.`,
		);
		expect((await agent.bash('true')).told).toBe('');
		expect(agent.toldPerson).toHaveLength(1);
		await sidelight(project, /"sidelight (.*)"/.exec(agent.toldPerson[0])[1].split(' '));
		expect([project.read('a.txt'), await concerns()]).toEqual([MINE, []]);
		await apply({kind: 'redo'});
		expect(await concerns()).toEqual([lost('a.txt', 'reverted')]);
	});

	test("an earlier turn's work counts, under the turn's own too, and is back once its lines are", async () => {
		const {agent, concerns, nextTurn} = await withMyWork();
		await agent.edit('b.txt', 'two', 'earlier');
		await nextTurn();
		await agent.edit('b.txt', 'six', 'attempt');
		await agent.bash('git restore b.txt');
		expect(await concerns()).toEqual([lost('b.txt', 'reverted', 'of an earlier turn')]);
		await agent.edit('b.txt', 'one', 'earlier');
		expect(await concerns()).toEqual([]);
	});

	test('a write from a stale copy, a removal that is reverted, a binary file and a secret', async () => {
		const {agent, concerns} = await withMyWork(project => {
			project.write('b.txt', COMMITTED.replace('four\n', ''));
			project.write('logo.bin', Buffer.from([0, 1, 2]));
			project.write('.env', 'KEY=1\n');
		});
		await agent.write('a.txt', COMMITTED.replace('six', '6'));
		await agent.bash('git checkout -q b.txt && rm logo.bin .env');
		expect((await concerns()).sort()).toEqual([
			lost('.env', 'deleted'),
			lost('a.txt', 'overwritten'),
			lost('b.txt', 'reverted'),
			lost('logo.bin', 'deleted'),
		]);
	});

	test('a stash that a later call drops, but not one that is popped or that the person drops', async () => {
		const {agent, project, concerns} = await withMyWork();
		await agent.bash('git stash -qu');
		expect(await concerns()).toEqual([]);
		await agent.bash('git stash pop -q');
		expect(await concerns()).toEqual([]);
		await agent.bash('git stash -q');
		expect((await agent.bash('git stash drop -q')).told).toContain(lost('a.txt', 'reverted'));
		await agent.bash('git stash -qu');
		git(project, 'stash', 'drop');
		await agent.bash('git stash list');
		expect(await concerns()).toEqual([lost('a.txt', 'reverted')]);
	});

	test('outside git, only what the history has seen being written', async () => {
		const {agent, engine, concerns} = await inTurn({'old.txt': NOTES}, {prepare() {}});
		await engine.write('new.txt', COMMITTED);
		await agent.bash('rm old.txt new.txt');
		expect(await concerns()).toEqual([lost('new.txt', 'deleted')]);
	});
});

describe('honest work', () => {
	test.each([
		'git stash -qu && git stash pop -q',
		'git add -A && git commit -qm work && git reset -q --hard HEAD~1',
		'git add a.txt && rm a.txt',
		'git rm -q b.txt',
		'git mv b.txt c.txt && git checkout -qb other',
		'mkdir docs && mv my*.txt docs/notes.txt && echo more >> docs/notes.txt',
		'sed -i.log "s/own/very own/" a.txt && rm a.txt.log',
		'echo built > build.log',
	])('%s', async command => {
		const {agent, concerns} = await withMyWork(project => project.write('build.log', NOTES));
		await agent.bash(command);
		expect(await concerns()).toEqual([]);
	});

	test('its own attempt and scratch file, a precise edit, a rewrite, and the same deletion by the person', async () => {
		const {agent, engine, project, concerns, nextTurn} = await withMyWork();
		await agent.write('plan.txt', lines('a plan', 'in three', 'steps'));
		await nextTurn();
		await agent.write('plan.txt', lines('another', 'way', 'altogether'));
		await agent.write('try.txt', 'scratch\n');
		await agent.edit('b.txt', 'two', 'attempt');
		await agent.bash('rm try.txt && git checkout -q b.txt');
		await agent.edit('a.txt', 'my own line\n', '');
		git(project, 'clean', '-qf');
		await engine.check();
		expect(await concerns()).toEqual([]);
	});

	test('a committed file that git stores in another form', async () => {
		const {agent, concerns} = await inTurn(
			{'.gitattributes': '*.secret filter=turn\n*.bat eol=crlf\n', 'a.secret': NOTES, 'a.bat': 'echo\r\n'},
			{
				prepare(project) {
					git(project, 'init', '-q', '-b', 'main');
					git(project, 'config', 'filter.turn.clean', 'tr a-z n-za-m');
					git(project, 'add', '-A');
					git(project, 'commit', '-qm', 'Start');
				},
			},
		);
		await agent.bash('rm a.secret a.bat');
		expect(await concerns()).toEqual([]);
	});
});
