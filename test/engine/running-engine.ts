import {rmSync} from 'node:fs';
import {vi} from 'vitest';
import {RunningInstance} from '../../source/daemon/instance.js';
import {NO_FLAGS} from '../../source/daemon/protocol.js';
import {pidFileOf} from '../../source/daemon/socket.js';
import {loadConfig} from '../../source/project/config.js';
import {socketPath} from '../../source/project/places.js';
import {trust} from '../../source/project/trust.js';

/** An instance in the test's own process, which has yet to be opened. */
export async function newInstance(project, config = {}) {
	for (const [name, value] of Object.entries(project.env)) vi.stubEnv(name, value);
	trust(project.root);
	const instance = new RunningInstance(
		project.root,
		{...(await loadConfig()), ...config},
		{neededBy: 'watch', flags: NO_FLAGS},
	);
	const record = pidFileOf(socketPath(project.root));
	project.beforeRemoval(async () => {
		await instance.stop();
		// The record names this process, whose end "sidelight stop" would wait for.
		rmSync(record, {force: true});
	});
	return instance;
}

/** Runs an instance in the test's own process. Commands and hooks reach it through its socket. */
export async function runEngine(project, config) {
	const instance = await newInstance(project, config);
	const events = [];
	instance.engine.onEvent(event => events.push(event));
	await instance.open();
	await instance.run();
	const check = () => instance.engine.actions.check(false, 60_000);
	await check();

	/** Resolves to the edit's id once it has been checked. */
	async function write(path, content) {
		project.write(path, content);
		await check();
		return instance.engine.getModel().edits.at(-1).id;
	}
	return {...instance.engine, events, check, write, stop: () => instance.stop()};
}
