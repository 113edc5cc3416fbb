/** Decides which files go into the copy. Invariant: what does not go in is left out, and never linked. */
import {existsSync} from 'node:fs';
import {isLinkedWorktree} from '../../project/repository.js';
import {type TreeEntry, walkTree} from '../../project/tree-copy.js';
import {inBatches} from '../../system/in-batches.js';
import {foldersAbove, nameOf, parentOf} from '../../system/paths.js';

/** For each file or folder that history does not track, other than installed packages. */
const MOST_COPIED = {files: 250_000, bytes: 8 * 2 ** 30};

/** They hold results for the present files, which must not pass for those of earlier ones. */
const CACHES = /^(__pycache__|\.(cache|turbo|nx|tox|nox|vite|vite-temp|vitest|tmp|\w+_cache)|.*\.tsbuildinfo)$/;
/** Objects, submodules and the project's own worktree are added later. The rest would lead to the real repository. */
const LEFT_OUT_OF_GIT = /^(objects|modules|worktrees|hooks|lfs|annex|.*\.lock|fsmonitor--daemon.*)$/;

export type Area = 'files' | 'packages' | 'git';

export interface SurveyedEntry extends TreeEntry {
	area: Area;
}

/** Something untracked that is copied whole or not at all. */
interface Part {
	path: string;
	isLimited: boolean;
	files: number;
	bytes: number;
}

interface Context {
	root: string;
	/** Relative to the project. */
	tracked: readonly string[];
	/** The folders of sidelight itself. */
	skipped: readonly string[];
	/** How many bytes may be copied, besides tracked files and packages. */
	room: number;
	signal: AbortSignal;
}

export class Survey {
	readonly tooLarge = new Set<string>();
	readonly gitFolders = new Set<string>();
	/** Tracked files, and the folders that lead to them. */
	readonly #own: Set<string>;
	/** By folder. */
	readonly #areas = new Map<string, Area>();
	#room: number;

	constructor(private readonly context: Context) {
		const {root, tracked, room} = context;
		const files = tracked.map(path => `${root}/${path}`);
		const folders = [...new Set(files.map(parentOf)), root].flatMap(folder => [folder, ...foldersAbove(folder)]);
		this.#own = new Set([...files, ...folders]);
		this.#room = room;
	}

	isTooLarge(path: string): boolean {
		return this.tooLarge.size > 0 && [path, ...foldersAbove(path)].some(each => this.tooLarge.has(each));
	}

	/** Undefined for what is left out. */
	areaOf({path, kind}: TreeEntry): Area | undefined {
		const name = nameOf(path);
		const folder = parentOf(path);
		const outer = this.#areas.get(folder);
		const holds = (inner: string) => kind === 'folder' && existsSync(`${path}/${inner}`);
		if (this.context.skipped.includes(path)) return undefined;
		if (outer === 'git') {
			const isLeftOut = this.gitFolders.has(folder) && LEFT_OUT_OF_GIT.test(name);
			// A bare repository's worktrees may lie inside it.
			return isLeftOut || holds('.git') ? undefined : 'git';
		}
		if (name === '.git') return 'git';
		if (name === 'node_modules') return 'packages';
		if (outer === 'packages')
			return nameOf(folder) === 'node_modules' && CACHES.test(name) ? undefined : 'packages';
		if (outer && this.#own.has(path)) return 'files';
		const isEnvironment = holds('pyvenv.cfg') || holds('conda-meta');
		if (isEnvironment && !this.#own.has(path)) return 'packages';
		if (holds('HEAD') && (holds('refs') || holds('commondir'))) return 'git';
		// With nothing surveyed above it, the project has asked for this very one.
		if (outer === undefined) return 'files';
		const isCache = CACHES.test(name) || holds('CACHEDIR.TAG');
		return isCache || (holds('.git') && isLinkedWorktree(path)) ? undefined : 'files';
	}

	/** All that is at and below a path. Of something too large it gives as much as it has looked at. */
	async entriesAt(start: string): Promise<SurveyedEntry[]> {
		const parts: Part[] = [];
		const choose = (entry: TreeEntry): SurveyedEntry | undefined => {
			const {path, kind, size} = entry;
			const area = this.areaOf(entry);
			if (!area) return undefined;
			if (!this.#own.has(path)) {
				const startsPart = path === start || this.#own.has(parentOf(path));
				if (startsPart) parts.push({path, isLimited: area === 'files', files: 0, bytes: 0});
				const part = parts.at(-1) as Part;
				part.files++;
				part.bytes += size;
				if (part.isLimited && part.files > MOST_COPIED.files) return undefined;
			}
			if (kind === 'folder') this.#noteFolder(path, area);
			return Object.assign(entry, {area});
		};
		const entries: SurveyedEntry[] = [];
		await inBatches(walkTree(start, choose), entry => entries.push(entry), this.context.signal);
		this.#shareRoom(parts.filter(part => part.isLimited));
		return entries;
	}

	#noteFolder(path: string, area: Area): void {
		if (area === 'git' && this.#areas.get(parentOf(path)) !== 'git') this.gitFolders.add(path);
		this.#areas.set(path, area);
	}

	#shareRoom(parts: Part[]): void {
		for (const {path, files, bytes} of parts.sort((a, b) => a.bytes - b.bytes)) {
			if (files > MOST_COPIED.files || bytes > Math.min(MOST_COPIED.bytes, this.#room)) this.tooLarge.add(path);
			else this.#room -= bytes;
		}
	}
}
