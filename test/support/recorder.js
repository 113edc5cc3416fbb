/** Drives a real recorder, in this thread, on a scratch project. */
import {execFileSync} from 'node:child_process';
import {createHash} from 'node:crypto';
import {lstatSync, readdirSync, readFileSync, readlinkSync} from 'node:fs';
import {join} from 'node:path';
import {createRecorder} from '../../source/history/recorder/create-recorder.js';
import {until} from './command.js';
import {testProject} from './project.js';
import {recorderOptions} from './recorder-options.js';

/** With the store open and no watcher, as for a command when no instance is running. */
export function openRecorder(project, options, authors) {
	const events = [];
	const recorder = createRecorder(event => events.push(event), authors);
	project.beforeRemoval(() => recorder.close());
	const opened = recorder.open(recorderOptions(project, options));
	const batches = () => events.filter(event => event.kind === 'batch');
	const announced = () => batches().flatMap(batch => batch.edits);
	return {
		...recorder,
		opened,
		events,
		announced,
		changes: () => batches().flatMap(batch => batch.changes),
		health: () => events.findLast(event => event.kind === 'health') ?? {storing: true, errors: []},
		/** The log in short, such as `rename a → b`. */
		log: () =>
			recorder.edits().map(({kind, path, fromPath}) => `${kind} ${fromPath ? `${fromPath} → ` : ''}${path}`),
		/** Waits for the watcher itself to announce this many edits in all. */
		editsArrive: total => until(() => announced().length >= total),
		/** Makes a change, has it recorded, and gives the id of the last edit. */
		async record(change) {
			change();
			await recorder.catchUp();
			return recorder.edits().at(-1)?.id;
		},
		/** Plans and applies. */
		async run(request, undoOptions = {}) {
			const outcome = await recorder.plan(request, undoOptions);
			return outcome.kind === 'planned' ? recorder.apply(outcome.plan, undoOptions) : outcome;
		},
	};
}

export async function startRecorder(project, options) {
	const recorder = openRecorder(project, options);
	await recorder.watch();
	return recorder;
}

export async function watchedProject(files, options) {
	const project = testProject(files);
	return {project, recorder: await startRecorder(project, options)};
}

/** Every file and link below a folder, with its mode and a hash of its bytes. */
export function treeOf(root, folder = '', tree = {}) {
	for (const name of readdirSync(join(root, folder))) {
		const path = join(folder, name);
		const stats = lstatSync(join(root, path));
		if (stats.isSymbolicLink()) tree[path] = `link to ${readlinkSync(join(root, path))}`;
		else if (stats.isFile()) {
			const hash = createHash('sha1').update(readFileSync(join(root, path)));
			tree[path] = `${(stats.mode & 0o7777).toString(8)} ${hash.digest('hex')}`;
		} else if (stats.isDirectory() && name !== '.git') treeOf(root, path, tree);
	}
	return tree;
}

/** Runs a shell script in the project. The recorder's thread waits meanwhile, so it sees only the result. */
export const shell = (project, script) =>
	execFileSync('sh', ['-ec', script], {cwd: project.root, env: project.env}).toString();

/** Makes the folder a repository, and commits all that is in it, ignored or not. */
export const commitAll = (project, folder = '.', initFlags = '') =>
	shell(project, `cd '${folder}'; git init -q -b main ${initFlags}; git add -Af .; git commit -qm commit`);
