import type {AgentNames} from '../model/agent-id.js';
import type {Edit} from '../model/edits.js';
import {authorWords, branchWords, KIND_WORDS, lineCounts, pathLabel} from '../model/words/edits.js';
import {printableLine} from '../system/printable.js';

/** One edit for people: its id, `when`, what happened and who did it. */
export const editLine = (edit: Edit, when: string, names: AgentNames): string =>
	[
		`#${edit.id}`.padEnd(5),
		when,
		KIND_WORDS[edit.kind].padEnd(7),
		printableLine(pathLabel(edit)),
		lineCounts(edit),
		edit.introduced > edit.introducedWarnings && `✖ +${edit.introduced - edit.introducedWarnings}`,
		edit.introducedWarnings > 0 && `⚠ +${edit.introducedWarnings}`,
		edit.fixed > 0 && `✓ −${edit.fixed}`,
		edit.author.kind === 'agent' && printableLine(authorWords(edit.author, names)),
		edit.fromCheckout && `(${printableLine(branchWords(edit))})`,
		edit.offline && '(while not watching)',
		edit.undone && '(undone)',
		edit.unrestorable && `(cannot be undone: ${edit.unrestorable})`,
	]
		.filter(Boolean)
		.join('  ');
