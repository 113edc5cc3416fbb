import {CLIENTS} from '../agents/registry.js';
import type {RecorderOptions} from '../history/recorder/types.js';
import {serverInterest} from '../languages/interest.js';
import type {Config} from '../model/config.js';
import {storeDir} from '../project/places.js';
import {MEGABYTE} from '../system/words.js';

export const recorderOptions = (root: string, config: Config): RecorderOptions => ({
	root,
	storeDir: storeDir(root),
	include: config.include,
	exclude: config.exclude,
	clientSettings: CLIENTS.map(client => client.settings.projectFile),
	maxFiles: config.maxFiles,
	maxFileBytes: Math.round(config.maxFileMegabytes * MEGABYTE),
	editsPerFile: config.editsPerFile,
	maxStoreBytes: Math.round(config.maxStoreMegabytes * MEGABYTE),
	interest: serverInterest(config.servers),
});
