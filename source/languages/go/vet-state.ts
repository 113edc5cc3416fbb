/** The results of one run of vet, kept up to date. Paths are absolute. */
import {dirname, join} from 'node:path';
import type {CommandRunner} from '../../checks/host/runner.js';
import type {ToolRunner} from '../../checks/lsp/run-tool.js';
import {dependentsOf} from '../../checks/toolkit/import-graph.js';
import {folderGraph} from './listing.js';
import {type GoPackage, listPackages, loadRefusal} from './packages.js';
import {readVetOutput, type VetFinding} from './vet-output.js';
import type {VetRun} from './vet-runs.js';

export interface Toolchain {
	go: string;
	/** The flags that its `go test` gives to vet. */
	testChecks: string[];
	/** Since Go 1.26, vet's findings are in the build cache. */
	cachesFindings: boolean;
	run: CommandRunner;
}

/**
 * Go 1.26 caches a package that was vetted only for its importers as having no findings. The first flag does nothing,
 * and keeps these runs apart from the person's own in the cache. The second keeps a copy's paths out of it.
 */
const OWN_CACHE = ['-source', '-trimpath=false'];

export class VetState {
	packages: GoPackage[] = [];
	findings: VetFinding[] = [];
	compileErrors: VetFinding[] = [];
	/** Why vet has failed, if not for a compile error. */
	complaint: string | undefined;
	/** The folders that have changed since vet last finished. */
	#changed: Set<string> | 'everything' = 'everything';
	readonly #cwd: string;
	readonly #tags: string[];

	constructor(
		readonly run: VetRun,
		project: string,
		private readonly toolchain: Toolchain,
	) {
		this.#cwd = join(project, run.folder);
		this.#tags = run.tags ? [`-tags=${run.tags}`] : [];
	}

	async list(): Promise<void> {
		const ask: ToolRunner = async command => {
			const result = await this.toolchain.run({command, cwd: this.#cwd, env: this.run.env});
			if (result.code !== 0) throw loadRefusal(result.stderr);
			return result.stdout;
		};
		this.packages = await listPackages(ask, this.toolchain.go, [...this.#tags, ...this.run.patterns]);
		this.#changed = 'everything';
	}

	noteEdit(file: string): void {
		if (this.#changed !== 'everything') this.#changed.add(dirname(file));
	}

	/** The packages that cannot be loaded, with those that import them. One of them would keep vet from all others. */
	unloadable(): GoPackage[] {
		const broken = new Set(this.packages.filter(({error}) => error).map(({importPath}) => importPath));
		const graph = new Map(this.packages.map(({importPath, imports}) => [importPath, {imports}]));
		const reached = dependentsOf(graph, [...broken]);
		return this.packages.filter(({importPath}) => reached === 'everything' || reached.has(importPath));
	}

	/** Returns false if it was interrupted. */
	async vet(interrupted: AbortSignal): Promise<boolean> {
		const {go, cachesFindings, run} = this.toolchain;
		if (this.#changed !== 'everything' && this.#changed.size === 0) return true;
		const isAll = this.#changed === 'everything' || cachesFindings || this.complaint !== undefined;
		const affected = isAll ? 'everything' : dependentsOf(folderGraph(this.packages), [...this.#changed]);
		const isAffected = (folder = '') => affected === 'everything' || affected.has(folder);
		const unloadable = new Set(this.unloadable());
		const asked = this.packages
			.filter(each => (each.isOwn || (cachesFindings && each.module?.Main)) && !unloadable.has(each))
			.filter(({folder}) => isAffected(folder))
			.flatMap(({importPath, sources}) => (importPath === 'command-line-arguments' ? sources : importPath));

		const command = [go, 'vet', '-json', ...OWN_CACHE, ...this.#tags, ...this.#checks(), ...asked];
		const nothing = {code: 0, stdout: '', stderr: ''};
		const result =
			asked.length > 0 ? await run({command, cwd: this.#cwd, env: this.run.env}, interrupted) : nothing;
		if (interrupted.aborted) return false;
		const {findings, compileErrors, complaints} = readVetOutput(`${result.stdout}\n${result.stderr}`, this.#cwd);

		const own = new Set(this.packages.filter(({isOwn}) => isOwn).map(({folder}) => folder));
		const isBuild = this.run.checks === 'of go build';
		const isKept = ({file}: VetFinding) => !isAffected(dirname(file));
		this.findings = [
			...this.findings.filter(isKept),
			...findings.filter(({file}) => !isBuild && own.has(dirname(file))),
		];
		this.compileErrors = [
			...this.compileErrors.filter(isKept),
			...compileErrors.filter(({file}) => !isBuild || !file.endsWith('_test.go')),
		];
		const isUnexplained = result.code !== 0 && compileErrors.length === 0;
		this.complaint = isUnexplained ? (complaints[0] ?? `exit code ${result.code}`) : undefined;
		this.#changed = new Set();
		return true;
	}

	#checks(): string[] {
		const {checks} = this.run;
		return Array.isArray(checks) ? checks : this.toolchain.testChecks;
	}
}
