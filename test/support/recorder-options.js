import {join} from 'node:path';

/** The defaults of the config, for a scratch project. */
export const recorderOptions = (project, options) => ({
	root: project.root,
	storeDir: join(project.base, 'store'),
	include: [],
	exclude: [],
	clientSettings: ['.claude/settings.local.json'],
	maxFiles: 200_000,
	maxFileBytes: 10 * 2 ** 20,
	editsPerFile: 100,
	maxStoreBytes: 2 ** 30,
	interest: {extensions: ['.ts', '.py'], names: ['tsconfig.json']},
	...options,
});
