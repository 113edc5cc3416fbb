import type {SessionStatus, SessionTitle} from '../model/repository.js';
import {type ErrorMessage, UserError} from '../system/errors.js';
import {inTime} from '../system/in-time.js';
import {connectToInstance, type Instance, InstanceTimeout} from './client.js';
import {branchOf} from './trees.js';

/** A status line asks every few seconds, and must not wait for one that has stalled. */
const PATIENCE_MS = 1000;

export interface TreeStatus {
	root: string;
	branch: string | null;
	running: boolean;
	/** New ones. */
	errors: number;
	warnings: number;
	failingTests: number;
	concerns: number;
	/** Whether the counts are the whole answer. */
	complete: boolean;
	pid?: number;
	/** Of the sessions that were asked about, if a running instance gave them. */
	titles?: SessionTitle[];
	/** Why a running instance could not be asked. */
	error?: ErrorMessage;
}

/** Undefined if they fail or are late, which says nothing about the tree. */
async function askTitles(
	instance: Instance,
	sessions: readonly SessionStatus[],
): Promise<SessionTitle[] | undefined> {
	if (sessions.length === 0) return [];
	const asking = instance.call.readTitles(sessions).catch(() => undefined);
	return (await inTime(asking, PATIENCE_MS)) ? asking : undefined;
}

/** It starts nothing, and does not keep an instance running. */
export async function treeStatus(root: string, sessions: readonly SessionStatus[] = []): Promise<TreeStatus> {
	const unknown = {
		root,
		branch: branchOf(root),
		running: false,
		errors: 0,
		warnings: 0,
		failingTests: 0,
		concerns: 0,
		complete: false,
	};
	try {
		const instance = await connectToInstance(root, PATIENCE_MS);
		if (!instance) return unknown;
		const asking = instance.call.status();
		const answers = Promise.all([inTime(asking, PATIENCE_MS), askTitles(instance, sessions)]);
		const [isInTime, titles] = await answers.finally(instance.close);
		if (!isInTime) throw new InstanceTimeout(root);
		const {counts, isComplete, failingTests, concerns} = await asking;
		const {errors, warnings} = counts;
		return {
			...unknown,
			running: true,
			errors,
			warnings,
			failingTests,
			concerns,
			complete: isComplete,
			pid: instance.pid,
			titles,
		};
	} catch (error) {
		if (!(error instanceof UserError)) throw error;
		return {...unknown, running: true, error: error.details};
	}
}
