import {onTestFinished} from 'vitest';
import {createProject} from './scratch.js';

export {TSCONFIG} from './tsconfig.js';

/** A scratch project that is removed, with all that was started on it, when the test ends. */
export function testProject(files, name) {
	const project = createProject(files, name);
	onTestFinished(() => project.remove());
	return project;
}
