import {expect, test} from 'vitest';
import {until} from '../../support/command.js';
import {stillRunning} from '../../support/processes.js';
import {fakeServer, startServers} from '../../support/servers.js';

const many = count => Object.fromEntries(Array.from({length: count}, (_, n) => [`f${n}.fake`, 'bad\n']));
const checked = events => events.filter(({kind}) => kind === 'checked').map(({revision}) => revision);

test('the edited file is reported first', async () => {
	const {settled, after, events} = startServers(many(20), {custom: fakeServer().custom});
	await settled();
	events.length = 0;
	await after({'f17.fake': '\nbad\n'});
	expect(events[0]).toMatchObject({kind: 'results', path: 'f17.fake', revision: 1});
	expect(events.at(-1)).toMatchObject({kind: 'checked', revision: 1});
});

test('an edit at every result starves neither results nor checks', async () => {
	let isEditing = false;
	const onEvent = ({kind}) => isEditing && kind === 'results' && edit({'f0.fake': 'bad\n'});
	const {settled, edit, events, servers} = startServers(many(30), {
		custom: fakeServer('pull', 'slow').custom,
		onEvent,
	});
	await settled();
	events.length = 0;
	isEditing = true;
	await servers.whenChecked(edit({'f0.fake': 'bad\n'}));
	expect(new Set(events.filter(({kind}) => kind === 'results').map(({path}) => path)).size).toBe(30);
	await until(() => checked(events).length >= 3);
	expect(servers.isBusy()).toBe(true);
	isEditing = false;
});

test('files that arrive during the start share one process, and the first check names them', async () => {
	const fake = fakeServer('pull', 'hold');
	const {edit, settled, events} = startServers(many(1), {custom: fake.custom});
	await until(() => fake.read('holding') !== undefined);
	for (let n = 1; n <= 10; n++) edit({[`f${n}.fake`]: 'bad\n'});
	fake.setFault('');
	expect(await settled()).toHaveLength(11);
	expect([checked(events), fake.pids().length]).toEqual([[10], 1]);
});

test('a server starts with its first file and ends with its last', async () => {
	const fake = fakeServer();
	const {after, servers} = startServers({'README.md': ''}, {custom: fake.custom});
	expect([servers.statuses(), servers.isBusy()]).toEqual([[], false]);
	expect(await after({'a.fake': 'bad\n'})).toEqual(['a.fake:1:1 bad']);
	expect(await after({'a.fake': null})).toEqual([]);
	expect(servers.statuses()).toEqual([]);
	await expect.poll(() => stillRunning(fake.pids())).toEqual([]);
});

test('a server with no settle signal is never complete, and its pushes flow whenever they come', async () => {
	const fake = fakeServer('push');
	const {settled, after, servers, problems} = startServers(many(1), {custom: fake.custom});
	await settled();
	await expect.poll(problems).toEqual(['f0.fake:1:1 bad']);
	fake.setFault('hold');
	expect(await after({'f0.fake': 'good\n'})).toEqual(['f0.fake:1:1 bad']);
	expect(servers.statuses()).toMatchObject([{state: 'unsignalled'}]);
	expect(servers.unchecked()).toMatchObject([
		{reason: expect.stringContaining('no settle signal'), incomplete: true},
	]);
	fake.setFault('');
	await expect.poll(problems).toEqual([]);
});

test('every request of a server is answered, and no edit is applied', async () => {
	const fake = fakeServer();
	startServers(many(1), {custom: fake.custom});
	const answers = JSON.parse(await until(() => fake.read('answers')));
	expect(answers).toMatchObject([[null, null], null, {applied: false}, -32601]);
});
