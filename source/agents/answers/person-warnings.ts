/** What the person is told in their client. Invariant: each thing is said once a session. */

import type {LiveChecks} from '../../checks/live-checks.js';
import type {LiveHistory} from '../../history/live-history.js';
import type {AgentId} from '../../model/agent-id.js';
import type {Concern} from '../../model/concerns.js';
import {addNew, groupBy} from '../../system/collections.js';
import {describeError} from '../../system/errors.js';
import {lostWorkNotice} from './notices.js';

export class PersonWarnings {
	readonly #said = new Set<string>();

	constructor(
		private readonly history: LiveHistory,
		private readonly live: LiveChecks,
	) {}

	/** One line for each call that has lost some. */
	takeLostWork({sessionId}: AgentId, open: readonly Concern[]): string {
		const lost = open.filter(({kind, author}) => kind === 'work-lost' && author.sessionId === sessionId);
		const unsaid = lost.filter(({id}) => addNew(this.#said, id));
		const edits = unsaid.map(({editId}) => this.history.timeline.get(editId)).filter(edit => !!edit);
		const byCall = groupBy(edits, ({author}) => (author.kind === 'agent' ? author.toolUseId : ''));
		return Array.from(byCall, ([toolUseId, own]) => lostWorkNotice(toolUseId, own)).join('\n');
	}

	take({sessionId}: AgentId, uncovered: string | undefined): string | undefined {
		const errors = [...this.history.health.errors, ...this.live.checks.withheld.errors];
		const unsaid = errors.find(({cause, isNotice}) => !isNotice && addNew(this.#said, `${sessionId} ${cause}`));
		if (unsaid) return `sidelight: ${describeError(unsaid)}`;
		return uncovered && addNew(this.#said, `${sessionId} uncovered`) ? uncovered : undefined;
	}
}
