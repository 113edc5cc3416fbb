import {onTestFinished} from 'vitest';
import {createProject} from './scratch.js';

export {TSCONFIG} from './tsconfig.js';

/** A scratch project that is removed, with all that was started on it, when the test ends. */
export function testProject(files, name, parent) {
	const project = createProject(files, name, parent);
	onTestFinished(() => project.remove());
	return project;
}
