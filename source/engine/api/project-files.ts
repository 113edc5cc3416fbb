import {listProjectFiles} from '../../watch/list-files.js';
import {recorderOptions} from '../recorder-options.js';
import type {Config} from './config.js';

export {busyNotice} from '../recorder/busy-notice.js';

/** The files that an engine would watch. */
export const projectFiles = (root: string, config: Config): string[] =>
	listProjectFiles(recorderOptions(root, config));
