/** The recorder's methods for reading the log, oldest first. With a failing store it is empty. */
import type {Edit} from '../../model/edits.js';
import type {AgentScope} from '../../model/scope.js';
import {type Log, type LogEntry, publicEdit} from '../store/log.js';
import type {Store} from '../store/store.js';

type Read = <Result>(use: (store: Store) => Result) => Result | undefined;

export function logMethods(read: Read) {
	const found = (find: (log: Log) => LogEntry[]): Edit[] => read(({log}) => find(log).map(publicEdit)) ?? [];
	return {
		/** With a path, the edits to or from it. */
		edits: (path?: string) => found(log => (path === undefined ? log.between(0) : log.touching(path))),
		editWindow: (afterId: number) => found(log => log.windowAfter(afterId)),
		editsIn: (scope: AgentScope) => found(log => log.inScope(scope)),
		burstOf: (editId: number) =>
			found(log => {
				const entry = log.get(editId);
				return entry ? log.inBurst(entry.burst) : [];
			}),
		editingSessions: () => read(({log}) => log.sessions()) ?? [],
		editingSubagents: () => read(({log}) => log.subagentIds()) ?? [],
		logSize: () => read(({log}) => log.size) ?? {edits: 0, latestId: 0},
	};
}
