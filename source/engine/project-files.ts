import {listProjectFiles} from '../history/watch/list-files.js';
import type {Config} from '../model/config.js';
import {recorderOptions} from './recorder-options.js';

/** The files that an engine would watch. */
export const projectFiles = (root: string, config: Config): string[] =>
	listProjectFiles(recorderOptions(root, config));
