/** Has host.py run mypy. Settled when every run has ended. */
import {join, relative, resolve} from 'node:path';
import {isInstalled, isOutside} from '../../../checks/files/disk.js';
import {ServerFault} from '../../../checks/lsp/faults.js';
import type {CheckerContext, FileResults, Round, RoundOutcome} from '../../../checks/servers/adapter.js';
import {untrustedRefusal} from '../../../checks/servers/untrusted.js';
import {withoutRepeats} from '../../../checks/toolkit/diagnostics.js';
import {realPath} from '../../../system/real-path.js';
import {pythonImports} from '../imports.js';
import {localEditTest} from '../local-edits.js';
import type {PythonChecker} from '../missing-packages.js';
import {searchPathWatcher} from '../search-paths.js';
import {diagnosticsIn} from './messages.js';

const LONGEST_REFUSAL = 200;

export interface MypyRun {
	/** Absolute. */
	folder: string;
	args: string[];
	environment: Record<string, string>;
	/** It is given every source by name, as by pre-commit. */
	getsAllFiles: boolean;
}

/** Paths are absolute. */
interface Answer {
	messages: string[];
	searchPaths: string[];
	sources: string[];
	/** The configs that were read, and what plugins read or ran. */
	others: string[];
	/** The files whose errors count. Only a whole run says. */
	checked?: string[];
	/** mypy stopped at an error, as it does for one of syntax. */
	isBlocked?: boolean;
	refusal?: string;
	untrusted?: {folder: string; file: string};
}

function refusal(output: string): ServerFault {
	const lines = output.trim().split('\n');
	const why = lines.find(line => line.includes('error: '))?.replace(/.*?error: /, '') ?? lines.at(-1) ?? '';
	return new ServerFault('refusal', `cannot check the project (${why.slice(0, LONGEST_REFUSAL)})`, output);
}

/** `untrusted` are real paths. */
export function mypyChecker(context: CheckerContext, runs: MypyRun[], untrusted: string[]): PythonChecker {
	const {connection, project, inputs} = context;
	const imports = pythonImports(project);
	const isLocalEdit = localEditTest(project);
	const watchSearchPath = searchPathWatcher(inputs, project, true);
	const searchPaths = new Set<string>();
	/** Files that a plugin has read or run, on which any result may depend. */
	const shared = new Set<string>();
	const withErrors = new Set<string>();
	/** For each run, the files whose errors count. Undefined unless the latest runs got to their end. */
	let checkedBy: Set<string>[] | undefined;
	let covered: ReadonlySet<string> = new Set();
	let files: readonly string[] = [];
	let tookShortcut = false;
	const own = (file: string) => relative(project, file);
	const isReported = (path: string) => !isOutside(path) && !isInstalled(path);

	function stateInputs({searchPaths: folders, sources, others}: Answer): void {
		for (const folder of folders) {
			searchPaths.add(folder);
			watchSearchPath(folder);
		}
		for (const file of sources) inputs.optional([file], isInstalled(file) ? 'restart' : 'recheck');
		imports.addRead(sources.filter(file => !isInstalled(file)).map(own));
		for (const file of others) shared.add(own(file));
		// The cache knows nothing of these.
		const isSource = new Set(sources);
		inputs.optional(
			others.filter(file => !isSource.has(file)),
			'restart',
		);
	}

	/** With `only`, nothing is said of other files. */
	async function runMypy(only?: string[]) {
		const absolute = (paths: readonly string[]) => paths.map(path => resolve(project, path));
		const requests = runs
			.map(({getsAllFiles, args, ...run}, index) => ({
				...run,
				args: getsAllFiles ? [...args, ...absolute(files)] : args,
				cache: join(context.scratch, `cache-${index}`),
				only: only && absolute(only.filter(path => checkedBy?.[index]?.has(path))),
				untrusted,
			}))
			.filter(request => request.only?.length !== 0);
		const answers = await connection.request<Answer[]>('check', {runs: requests});
		const results: FileResults = new Map();
		const blockers: string[] = [];
		for (const answer of answers) {
			stateInputs(answer);
			if (answer.untrusted) {
				throw untrustedRefusal(relative(realPath(project), answer.untrusted.folder), answer.untrusted.file);
			}
			if (answer.refusal !== undefined) throw refusal(answer.refusal);
			const found = diagnosticsIn(answer.messages);
			if (answer.isBlocked) {
				// Other blockers are about the set-up, such as a missing plugin or two modules of one name.
				const [, file] =
					/^(\/.+?\.pyi?):\d+:/.exec(answer.messages.findLast(each => / error: /.test(each)) ?? '') ?? [];
				if (!file || !isReported(own(file))) throw refusal(answer.messages.join('\n'));
				blockers.push(own(file));
			}
			for (const [file, diagnostics] of found) {
				const path = own(file);
				if (isReported(path)) results.set(path, withoutRepeats([...(results.get(path) ?? []), ...diagnostics]));
			}
		}
		return {results, blockers, checked: answers.map(({checked = []}) => new Set(checked.map(own)))};
	}

	function report(paths: Iterable<string>, results: FileResults): void {
		for (const path of new Set(paths)) {
			if (results.has(path)) withErrors.add(path);
			else withErrors.delete(path);
			context.report(path, results.get(path) ?? []);
		}
	}

	async function check(round: Round): Promise<RoundOutcome> {
		files = round.files;
		imports.note(round);
		const changed = round.changes.map(({path}) => path);
		const isLocal = (await isLocalEdit(round)) && !!checkedBy && !changed.some(path => shared.has(path));
		const {results, blockers, checked} = await runMypy(isLocal ? changed : undefined);
		tookShortcut = isLocal && blockers.length === 0;
		if (blockers.length > 0) {
			// The other files keep their errors, which would otherwise come back as new.
			checkedBy = undefined;
			report([...changed, ...blockers], results);
			const paths = covered.size > 0 ? [...covered] : files;
			const unchecked = [{reason: `mypy stops at the error in ${blockers[0]}`, paths}];
			return {kind: 'checked', covered: new Set([...paths, ...blockers]), unchecked};
		}
		report(isLocal ? changed : [...withErrors, ...results.keys()], results);
		if (!isLocal) {
			checkedBy = checked;
			covered = new Set(
				checked.flatMap(paths => [...paths]).filter(path => isReported(path) && /\.pyi?$/.test(path)),
			);
		}
		return {kind: 'checked', covered};
	}

	return {
		searchPaths,
		check,
		canAffect: (changed, path) => shared.has(changed) || imports.canAffect(changed, path),
		async recheckAll(interrupted) {
			if (!tookShortcut) return undefined;
			const {results, blockers} = await runMypy();
			if (interrupted.aborted || blockers.length > 0) return undefined;
			tookShortcut = false;
			for (const path of results.keys()) withErrors.add(path);
			return new Map(Array.from(withErrors, path => [path, results.get(path) ?? []]));
		},
	};
}
