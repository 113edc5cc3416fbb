/** Finds the files in a Claude folder, and which session each belongs to. Invariant: only first lines are read. */
import {basename, dirname, join, relative, sep} from 'node:path';
import {addTo, groupBy, remembered} from '../../../../system/collections.js';
import {unlessSystemError} from '../../../../system/errors.js';
import {entriesIn} from '../../../../system/folder-names.js';
import {statOf} from '../../../../system/stats.js';
import {isSliceOver, yieldIfDue} from '../../../../transcripts/files/pace.js';
import type {CcSidecarHandle} from '../message-types.js';
import {agentIdOf, listCcSidecarAgents, sidecarAt} from '../sidecars.js';
import {readHead} from './facts.js';
import {isNamedAfter, projectsFolder, sessionFolder} from './layout.js';

const AGENT_FOLDERS = ['subagents', 'remote-agents'];

/** The first value of a field in a transcript. Undefined until it is written, and for a file that cannot be read. */
export function firstOf(path: string, field: 'cwd' | 'sessionId'): string | undefined {
	if (!statOf(path)?.isFile()) return undefined;
	return unlessSystemError(() => readHead(path, facts => facts[field] !== undefined).facts[field]);
}

export class ClaudeHome {
	readonly projects: string;
	/** Older clients put `agent-*.jsonl` beside the sessions. By folder, then by the path of the session. */
	readonly #flatAgents = new Map<string, Promise<Map<string, string[]>>>();
	readonly #flatOwners = new Map<string, string>();

	constructor(claudeDir: string) {
		this.projects = projectsFolder(claudeDir);
	}

	folders(): string[] {
		return entriesIn(this.projects)
			.filter(entry => !entry.isFile())
			.map(entry => join(this.projects, entry.name));
	}

	/** The folders named after the project, where nearly all of its sessions are, and then the others. */
	folderGroups(root: string): [named: string[], others: string[]] {
		const groups = groupBy(this.folders(), folder => isNamedAfter(folder, root));
		return [groups.get(true) ?? [], groups.get(false) ?? []];
	}

	/** The `.jsonl` files that lie directly in these folders, latest written first. */
	async filesIn(folders: readonly string[]) {
		const files: {path: string; writtenAt: number}[] = [];
		for (const folder of folders) {
			for (const {name} of entriesIn(folder)) {
				const path = folder + sep + name;
				const stats = name.endsWith('.jsonl') ? statOf(path) : undefined;
				if (stats?.isFile()) files.push({path, writtenAt: stats.mtimeMs});
				if (isSliceOver()) await yieldIfDue();
			}
		}
		return files.sort((a, b) => b.writtenAt - a.writtenAt);
	}

	/** Every session that the folders hold files of, latest written first, and then those that have only subagents. */
	async *sessionsIn(folders: readonly string[]): AsyncGenerator<string> {
		const written = (await this.filesIn(folders)).map(file => file.path).filter(path => !agentIdOf(path));
		yield* written;
		const known = new Set(written);
		for (const folder of folders) {
			const nested = entriesIn(folder).filter(entry => entry.isDirectory());
			const flat = await this.#flatAgentsIn(folder);
			const paths = new Set([...nested.map(({name}) => join(folder, `${name}.jsonl`)), ...flat.keys()]);
			yield* [...paths].filter(path => !known.has(path));
		}
	}

	/** The session that a transcript, or any other file of a session, belongs to. */
	sessionOf(path: string): string {
		const [folder = '..', name, deeper] = relative(this.projects, path).split(sep);
		const isInProjects = folder !== '..';
		if (isInProjects && deeper) return join(this.projects, folder, `${name}.jsonl`);
		if (!agentIdOf(path)) return path;
		const nested = path.lastIndexOf(`${sep}subagents${sep}`);
		if (nested > 0 && !isInProjects) return `${path.slice(0, nested)}.jsonl`;
		const sessionId = this.#flatOwners.get(path) ?? firstOf(path, 'sessionId');
		if (sessionId) this.#flatOwners.set(path, sessionId);
		return join(dirname(path), `${basename(sessionId ?? 'unknown')}.jsonl`);
	}

	nestedAgentsOf(sessionPath: string): CcSidecarHandle[] {
		const folder = sessionFolder(sessionPath);
		return statOf(folder) ? AGENT_FOLDERS.flatMap(name => listCcSidecarAgents(join(folder, name))) : [];
	}

	async agentsOf(sessionPath: string): Promise<CcSidecarHandle[]> {
		const flat = (await this.#flatAgentsIn(dirname(sessionPath))).get(sessionPath) ?? [];
		return [...this.nestedAgentsOf(sessionPath), ...flat.map(path => sidecarAt(path, agentIdOf(path) ?? '', []))];
	}

	/** To be called when a file has changed. */
	forget(path: string): void {
		if (agentIdOf(path)) this.#flatAgents.delete(dirname(path));
	}

	#flatAgentsIn(folder: string): Promise<Map<string, string[]>> {
		return remembered(this.#flatAgents, folder, async () => {
			const bySession = new Map<string, string[]>();
			for (const entry of entriesIn(folder).filter(each => each.isFile() && agentIdOf(each.name))) {
				const path = join(folder, entry.name);
				addTo(bySession, this.sessionOf(path), path);
				await yieldIfDue();
			}
			return bySession;
		});
	}
}
