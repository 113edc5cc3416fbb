import {join, resolve} from 'node:path';
import {browserThread} from '../agents/browser-thread.js';
import {RepositoryLink} from '../daemon/repository-link.js';
import {commitStaged, hasStagedChanges} from '../project/commit.js';
import {loadConfig} from '../project/config.js';
import {trust} from '../project/trust.js';
import {asCount} from '../system/fields.js';
import {readJsonFile, writeJsonFile} from '../system/json-file.js';
import {fingerprint, stateDir} from '../system/places.js';
import {App} from '../ui/app.js';
import type {Git} from '../ui/commit/commit-state.js';
import {runScreen} from '../ui/run-screen.js';
import type {RunBisect} from '../ui/test-runs/bisect-state.js';
import type {LookRecord} from '../ui/turns/use-last-look.js';
import {hookInstaller} from './hook-installer.js';
import {requireTerminal} from './needs-terminal.js';
import {projectRoot} from './project.js';
import {instanceFlags, type RunOptions} from './run-config.js';

/** Loaded on first use, to keep the screen's start short. */
const runBisect: RunBisect = async (request, history, observer) => {
	const {bisect} = await import('../bisect/bisect.js');
	return bisect(request, use => use(history), observer);
};

const git: Git = {
	stage: async (root, history) => (await import('../history/staging/stage.js')).stageKept(root, history),
	hasStaged: hasStagedChanges,
	commit: commitStaged,
};

function lookRecordOf(root: string): LookRecord {
	const path = join(stateDir(), 'looks', `${fingerprint(root)}.json`);
	return {
		read: () => asCount(readJsonFile(path)?.time) || undefined,
		write: time => void writeJsonFile(path, {time}),
	};
}

export async function run(dir: string | undefined, options: RunOptions): Promise<void> {
	const root = projectRoot({C: dir === undefined ? options.C : resolve(options.C ?? '.', dir)});
	requireTerminal('"sidelight watch" does the same work with no screen.');
	const flags = instanceFlags(options);
	const config = await loadConfig();
	const {bell = config.bell, ascii = config.ascii} = options;
	trust(root);
	const repository = new RepositoryLink(root, {neededBy: 'screen', flags, config});
	const hookSettings = hookInstaller(root);
	const props = {
		repository,
		root,
		startBrowser: browserThread(root),
		hookSettings,
		runBisect,
		git,
		looks: lookRecordOf(root),
		bell,
	};
	await runScreen(App, props, {
		ascii,
		mouse: config.mouse,
		start: () => repository.run(),
		stop: () => repository.close(),
	});
}
