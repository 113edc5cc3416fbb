/**
 * What sidelight and the host say to each other. The host is a process that runs one of the project's own Node tools,
 * for those that have no language server. Paths are absolute.
 */

import type {FileChange} from '../../history/watch/types.js';
import type {LspDiagnostic} from '../../model/diagnostics.js';
import type {InputPaths} from '../inputs/types.js';
import type {UncheckedFiles} from '../servers/adapter.js';
import type {GraphNode} from '../toolkit/import-graph.js';

/** What every tool is told as it starts. An adapter adds the fields that its own tool needs. */
export interface HostSetup {
	/** The real folder of the tool's package. */
	folder: string;
	/** Real paths. The host stops before it runs any code from these. */
	untrustedFolders: string[];
}

/** Begins the line on the standard error by which the host says so. The file's path follows, as JSON. */
export const UNTRUSTED_CODE_LINE = 'sidelight: stopped before ';

export type ToolResults = [file: string, diagnostics: LspDiagnostic[]][];

export interface ToolAdvance {
	/** All the files that the tool checks. Undefined when they are as before, or when the tool does not say. */
	files?: string[];
	/** The files still to be checked, the most urgent first. */
	affected: string[];
	results: ToolResults;
	/** Whether files were spared on sidelight's own reasoning. */
	isPartial?: boolean;
}

/** How files depend on each other. Without it, any can depend on any. */
export interface Dependence {
	graphs: [file: string, node: GraphNode][][];
	/** Files that every result depends on. */
	shared: string[];
}

export interface HostedTool {
	/** Takes changes in. `outdated` says that only a new process can. */
	advance(changes: FileChange[], isFirst: boolean): Promise<ToolAdvance | 'outdated'>;
	/** Has an entry for each of the files, and may have others. */
	check?(files: string[]): Promise<ToolResults>;
	dependence?(): Dependence | undefined;
	/** Asked at the end of each round. */
	unchecked?(): UncheckedFiles[];
}

export interface HostReply<Answer> {
	/** What the tool has asked of the disk since the last reply. */
	accesses: InputPaths;
	/** A refusal is what the tool's own command would fail with. */
	outcome: {answer: Answer} | {refusal: string};
}
