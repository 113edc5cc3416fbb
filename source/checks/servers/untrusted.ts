/**
 * What a checker says when it cannot go on without running code from a repository that the person has not opened.
 * Folders are relative to the project.
 */
import type {ErrorMessage} from '../../system/errors.js';
import {ServerFault} from '../lsp/faults.js';

const wouldRun = (folder: string) =>
	`could run code from ${folder}, a repository that you have not opened; run "sidelight init" in it`;

/** For a plan. */
export const untrustedObstacle = (server: string, folder: string): ErrorMessage => ({
	cause: `${server} ${wouldRun(folder)}.`,
	nextStep: 'Or move that repository out of the project.',
});

/** For a running checker. `file` is what the tool asked for there. */
export const untrustedRefusal = (folder: string, file: string): ServerFault =>
	new ServerFault('refusal', wouldRun(folder), `It needs ${file}.`);
