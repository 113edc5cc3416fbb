/** What the main thread keeps of TypeScript 7's programs. Paths are relative to the project. */
import {relative} from 'node:path';
import {type ImportGraph, plainGraph} from '../checking/import-graph.js';
import {isWithin} from '../project-files.js';
import type {ProgramFiles} from './program-inputs.js';
import type {TrackedProgram} from './tracked-program.js';

export interface Shape {
	covered: Set<string>;
	graphs: ImportGraph[];
	/** With absolute paths. */
	programs: ProgramFiles[];
}

export function shapeOf(root: string, programs: readonly TrackedProgram[]): Shape {
	const short = (file: string) => (isWithin(root, file) ? file.slice(root.length + 1) : relative(root, file));
	const files = programs.flatMap(({graph}) => [...graph.nodes.keys()]).filter(file => isWithin(root, file));
	return {
		covered: new Set(files.map(short)),
		graphs: programs.map(({graph}) => plainGraph(graph.nodes, short)),
		programs: programs.map(({state}) => ({
			config: state.project.configFileName || undefined,
			members: [...state.members],
		})),
	};
}
