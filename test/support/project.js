import {onTestFinished} from 'vitest';
import {createProject} from './scratch.js';

export const TSCONFIG = JSON.stringify({
	compilerOptions: {strict: true, noEmit: true, target: 'es2022', module: 'preserve', types: []},
});

/** A scratch project that is removed, with all that was started on it, when the test ends. */
export function testProject(files, name) {
	const project = createProject(files, name);
	onTestFinished(() => project.remove());
	return project;
}
