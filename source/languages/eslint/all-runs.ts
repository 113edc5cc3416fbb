/** Lints as all the project's calls together would. Calls that differ only in paths or in warnings lint a file once. */
import type {ToolResults} from '../../checks/host/protocol.js';
import {withoutRepeats} from '../../checks/toolkit/diagnostics.js';
import type {LspDiagnostic} from '../../model/diagnostics.js';
import {addTo, groupBy} from '../../system/collections.js';
import {isWithin} from '../../system/paths.js';
import {isWarning, judged, overLimit} from '../javascript/warnings.js';
import {type EslintSetup, eslintApi} from './api.js';
import type {RuleContext} from './rule-context.js';
import type {EslintRun} from './runs.js';
import {suppressor} from './suppressions.js';

const stateOf = (run: EslintRun) => ({
	run,
	unsuppressed: suppressor(run),
	listed: new Set<string>(),
	/** By file. */
	warnings: new Map<string, number>(),
});

export function allRuns(setup: EslintSetup, onFile: (context: RuleContext) => void) {
	const alike = groupBy(setup.runs, ({options}) => JSON.stringify(options));
	const groups = Array.from(alike, ([options, runs]) => ({
		api: eslintApi(setup, JSON.parse(options), onFile),
		states: runs.map(stateOf),
	}));
	const states = groups.flatMap(group => group.states);
	const limited = states.filter(({run}) => run.maxWarnings > 0);
	/** What a file with a script has of its own, since it is reported on after every file. */
	const ownFindings = new Map<string, LspDiagnostic[]>(limited.map(({run}) => [run.limitFile, []]));

	function addLimits(found: Map<string, LspDiagnostic[]>): void {
		for (const [file, earlier] of ownFindings) {
			const own = found.get(file) ?? earlier;
			ownFindings.set(file, own);
			found.set(file, [...own]);
		}
		for (const {run, listed, warnings} of limited) {
			const total = [...warnings].reduce((sum, [file, count]) => sum + (listed.has(file) ? count : 0), 0);
			found.get(run.limitFile)?.push(...overLimit(total, run, 'eslint'));
		}
	}

	return {
		async list(): Promise<string[]> {
			for (const {api, states: own} of groups) {
				for (const state of own) {
					const files = await api.list(state.run.patterns);
					state.listed = new Set(files.filter(file => !setup.nestedRoots.some(root => isWithin(root, file))));
				}
			}
			return states.flatMap(({listed}) => [...listed]);
		},
		/** Has an entry for each of the files, and one for each file that sets a limit on warnings. */
		async lint(files: string[]): Promise<ToolResults> {
			const found = new Map<string, LspDiagnostic[]>(files.map(file => [file, []]));
			for (const {api, states: own} of groups) {
				const linted = await api.lint(files.filter(file => own.some(({listed}) => listed.has(file))));
				for (const [file, diagnostics] of linted) {
					for (const {run, unsuppressed, warnings} of own.filter(({listed}) => listed.has(file))) {
						warnings.set(file, diagnostics.filter(isWarning).length);
						for (const each of judged(unsuppressed(file, diagnostics), run)) addTo(found, file, each);
					}
				}
			}
			addLimits(found);
			return Array.from(found, ([file, all]) => [file, states.length > 1 ? withoutRepeats(all) : all]);
		},
		async rulesFor(file: string): Promise<string[]> {
			const linting = groups.filter(group => group.states.some(({listed}) => listed.has(file)));
			return (await Promise.all(linting.map(({api}) => api.rulesFor(file)))).flat();
		},
	};
}
