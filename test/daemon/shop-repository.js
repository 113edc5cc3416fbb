import {sidelightJson} from '../support/command.js';
import {testProject} from '../support/project.js';
import {committed} from '../support/repository.js';
import {mistyped, SHOP} from '../support/shop.js';
import {writeConfig} from '../support/user-config.js';

/** So that a slow machine does not turn a hook's answer into "still checking". */
export const PATIENT = {hookBudgetSeconds: 50};

/** The shop with one old error, committed, and nothing running. */
export function shopRepository(files = {}, config = {}) {
	const project = committed(testProject({...SHOP, 'src/old.ts': mistyped('old'), ...files}));
	writeConfig(project, {...PATIENT, ...config});
	return project;
}

export const filesIn = told => told.match(/\w+\.\w+(?=:\n)/g) ?? [];

export async function problems(project) {
	const report = await sidelightJson(project, ['check', '--all']);
	return report.problems.map(({path, isNew, editId}) => `${path} ${isNew ? `new #${editId}` : 'old'}`).sort();
}
