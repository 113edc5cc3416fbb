/** ESLint's record of errors that a project has chosen to live with. */
import {relative} from 'node:path';
import {jsonTable, tableAt} from '../../checks/files/config-text.js';
import {textAt} from '../../checks/files/disk.js';
import type {LspDiagnostic} from '../../model/diagnostics.js';
import {groupBy} from '../../system/collections.js';
import {asCount} from '../../system/fields.js';
import {isWarning} from '../javascript/warnings.js';
import type {EslintRun} from './runs.js';

const START = {line: 0, character: 0};

const unusedSuppression = (rule: string): LspDiagnostic => ({
	message: `Fewer ${rule} errors are left here than are on record as suppressed. Run ESLint with --prune-suppressions.`,
	severity: 1,
	range: {start: START, end: START},
	code: 'unused-suppression',
	source: 'eslint',
});

/** The command hides a rule's errors in a file while there are no more than on record, and fails if there are fewer. */
export function suppressor({options, suppressionsFile, allowsUnusedSuppressions}: EslintRun) {
	const record = jsonTable(textAt(suppressionsFile));
	return (file: string, found: LspDiagnostic[]): LspDiagnostic[] => {
		const counts = tableAt(record, relative(options.cwd, file));
		if (!counts) return found;
		const errors = groupBy(found, each => (isWarning(each) ? undefined : each.code));
		const spare = (rule: string) => asCount(tableAt(counts, rule)?.count) - (errors.get(rule)?.length ?? 0);
		const unused = allowsUnusedSuppressions ? [] : Object.keys(counts).filter(rule => spare(rule) > 0);
		const shown = found.filter(each => isWarning(each) || each.code === undefined || spare(`${each.code}`) < 0);
		return [...shown, ...unused.map(unusedSuppression)];
	};
}
