import {existsSync} from 'node:fs';
import {connectToInstance} from '../../daemon/client.js';
import {startFailures} from '../../daemon/start-failures.js';
import {treeStatus} from '../../daemon/tree-status.js';
import {projectsOfRepository} from '../../daemon/trees.js';
import {age} from '../../system/words.js';
import {type Diagnosis, fault, note, ok} from './finding.js';

export async function instance(root: string): Promise<Diagnosis[]> {
	const running = await connectToInstance(root);
	if (!running) return [note('None is running, so no edits are being recorded.')];
	const {servers, errors, lastHookAt} = await running.call.status().finally(running.close);
	const failures = servers.filter(({state}) => state === 'failed').map(({error}) => error);
	const faults = [...errors, ...failures].filter(error => error !== undefined).filter(error => !error.isNotice);
	const hooks = lastHookAt ? `the last hook came ${age(lastHookAt)} ago` : 'no hook has come yet';
	return [ok(`Running as pid ${running.pid}; ${hooks}.`), ...faults.map(fault)];
}

export async function otherTrees(root: string): Promise<Diagnosis[]> {
	const others = projectsOfRepository(root).filter(each => each !== root);
	const trees = await Promise.all(others.map(each => treeStatus(each)));
	return trees.map(({root: tree, running, pid, error}) => {
		if (error) return fault(error);
		return running
			? ok(`The worktree ${tree} is watched by pid ${pid}.`)
			: note(`The worktree ${tree} is not watched now.`);
	});
}

/** Those of other repositories too, since hooks in the user's settings meet folders where nobody runs `doctor`. */
export function failedStarts(root: string): Diagnosis[] {
	const own = projectsOfRepository(root);
	const failures = startFailures().filter(failure => existsSync(failure.root));
	return failures.map(({root: tree, error, at}) => {
		const cause = `It could not start on ${tree}, ${age(at)} ago: ${error.cause}`;
		const nextStep = `${error.nextStep} Hooks try again later, or at once after "sidelight init".`;
		return own.includes(tree) ? fault({cause, nextStep}) : note(cause, nextStep);
	});
}
