import {sidelightJson} from '../support/command.js';
import {testProject} from '../support/project.js';
import {committed} from '../support/repository.js';
import {mistyped, SHOP} from '../support/shop.js';
import {PATIENT, writeConfig} from '../support/user-config.js';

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
