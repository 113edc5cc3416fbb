/** Drives a project's language servers the way the engine does, and keeps what they report. */
import {existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {onTestFinished} from 'vitest';
import {onPath} from '../../source/checks/files/find-program.js';
import {ProjectFiles} from '../../source/checks/files/project-files.js';
import {createProjectServers} from '../../source/checks/servers/project-servers.js';
import {languagesFor} from '../../source/languages/languages-for.js';
import {testProject} from './project.js';
import {checkout, temporaryFolder} from './scratch.js';

/** Skips the test when a server is missing, or fails it where every server is required. */
export function need(context, what, isThere = onPath(new ProjectFiles('/', []), what)) {
	if (isThere) return;
	const reason = `${what} is not installed; .ci/install-servers installs it`;
	if (process.env.SIDELIGHT_REQUIRE_SERVERS === '1') throw new Error(reason);
	console.warn(`Skipped "${context.task.name}": ${reason}.`);
	context.skip(reason);
}

export function linkPackage(project, path, target) {
	mkdirSync(dirname(project.path(path)), {recursive: true});
	symlinkSync(target, project.path(path));
}

export function startServers(files, {name, prepare, custom = [], disabled = [], ...options} = {}) {
	const project = testProject(files, name);
	prepare?.(project);
	const events = [];
	const results = new Map();
	let revision = 0;
	const servers = createProjectServers({
		root: project.root,
		languages: languagesFor({servers: custom, disabledServers: disabled}),
		...options,
		onEvent(event) {
			if (event.kind !== 'status') events.push(event);
			if (event.kind === 'results') results.set(`${event.server} ${event.path}`, event);
			options.onEvent?.(event);
		},
	});
	project.beforeRemoval(() => servers.stop());
	servers.start(Object.keys(files));

	const diagnostics = () =>
		[...results.values()].flatMap(({path, diagnostics}) => diagnostics.map(each => ({path, ...each})));
	/** As `path:line:column code`, counting from 1. */
	const problems = (worstIgnored = 2) =>
		diagnostics()
			.filter(({severity}) => severity < worstIgnored)
			.map(({path, range, code}) => `${path}:${range.start.line + 1}:${range.start.character + 1} ${code}`)
			.sort();
	/** Writes the files, deletes those that are null, and tells the servers. */
	function edit(contents) {
		const changes = Object.entries(contents).map(([path, content]) => {
			const kind = content === null ? 'deleted' : existsSync(project.path(path)) ? 'changed' : 'created';
			if (content === null) rmSync(project.path(path));
			else project.write(path, content);
			return {path, kind};
		});
		servers.filesChanged(changes, ++revision);
		return revision;
	}
	async function settled(worstIgnored) {
		await servers.sweepInputs();
		if (servers.hasInputChanges()) servers.filesChanged([], ++revision);
		await servers.whenChecked(revision);
		const failed = servers.statuses().find(({state}) => state === 'failed');
		if (failed) throw new Error(`${failed.error.cause}\n${failed.lastOutput}`);
		return problems(worstIgnored);
	}
	const after = (contents, worstIgnored) => edit(contents) && settled(worstIgnored);
	return {project, servers, events, diagnostics, problems, edit, settled, after};
}

/** The fake server for `.fake` files, with the means to steer and watch it. */
export function fakeServer(model = 'pull', firstFault = '') {
	const folder = temporaryFolder();
	onTestFinished(() => rmSync(folder, {recursive: true, force: true}));
	const read = name => (existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : undefined);
	const setFault = fault => writeFileSync(join(folder, 'fault'), fault);
	setFault(firstFault);
	const command = [process.execPath, join(checkout, 'test/support/fake-server.js'), model, folder];
	const pids = () => read('pids')?.trim().split('\n').map(Number) ?? [];
	return {custom: [{name: 'fake', command, extensions: ['.fake']}], read, setFault, pids};
}

/** Takes what `startServers` gives. */
export const incompleteReasons = ({servers}) =>
	servers
		.unchecked()
		.filter(({incomplete}) => incomplete)
		.map(({reason}) => reason);
