/** Temporary projects and homes. Shared by tests, benchmarks and the script that draws the README's picture. */
import {spawnSync} from 'node:child_process';
import {
	existsSync,
	mkdirSync,
	mkdtempSync,
	readdirSync,
	readFileSync,
	realpathSync,
	rmSync,
	writeFileSync,
} from 'node:fs';
import {homedir, tmpdir} from 'node:os';
import {dirname, join} from 'node:path';
import {fileURLToPath} from 'node:url';

export const checkout = fileURLToPath(new URL('../..', import.meta.url));
export const bin = join(checkout, 'dist/sidelight.cjs');

export const temporaryFolder = (parent = tmpdir()) => realpathSync(mkdtempSync(join(parent, 'sl-')));

export function scratchEnvironment(base) {
	const HOME = join(base, 'home');
	mkdirSync(HOME, {recursive: true});
	return {
		PATH: process.env.PATH,
		LANG: 'C.UTF-8',
		TERM: 'xterm-256color',
		// Where rustup keeps its toolchains, which a scratch home would otherwise hide.
		RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), '.rustup'),
		HOME,
		GIT_AUTHOR_NAME: 'Test',
		GIT_AUTHOR_EMAIL: 'test@example.com',
		GIT_COMMITTER_NAME: 'Test',
		GIT_COMMITTER_EMAIL: 'test@example.com',
		XDG_CONFIG_HOME: join(HOME, '.config'),
		CLAUDE_CONFIG_DIR: join(base, 'claude'),
		SIDELIGHT_STATE_DIR: join(base, 'state'),
	};
}

export function writeFiles(folder, files) {
	for (const [path, content] of Object.entries(files)) {
		mkdirSync(dirname(join(folder, path)), {recursive: true});
		writeFileSync(join(folder, path), content);
	}
}

function stopInstances(env) {
	const sockets = join(env.SIDELIGHT_STATE_DIR, 'sockets');
	if (existsSync(sockets) && readdirSync(sockets).length > 0)
		spawnSync(process.execPath, [bin, 'stop', '--all'], {env});
}

/** A project folder with its own home, Claude folder and state folder. With `parent`, it lies on another disk than they do. */
export function createProject(files = {}, name = 'shop', parent = process.env.SIDELIGHT_PROJECTS_IN) {
	const base = temporaryFolder(parent);
	const homes = parent ? temporaryFolder() : base;
	const root = join(base, name);
	mkdirSync(root, {recursive: true});
	writeFiles(root, files);
	const cleanups = [];
	const env = scratchEnvironment(homes);
	return {
		base,
		root,
		env,
		path: relative => join(root, relative),
		read: relative => readFileSync(join(root, relative), 'utf8'),
		write: (relative, content) => writeFiles(root, {[relative]: content}),
		/** Runs before the folder is removed, latest first. */
		beforeRemoval: cleanup => cleanups.unshift(cleanup),
		async remove() {
			for (const cleanup of cleanups) await cleanup();
			stopInstances(env);
			for (const folder of [base, homes]) rmSync(folder, {recursive: true, force: true, maxRetries: 3});
		},
	};
}
