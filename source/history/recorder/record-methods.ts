/** The recorder's methods for what an engine keeps beside the edits. With a failing store they keep nothing. */

import type {AgentId, AgentMemory} from '../../model/agent-id.js';
import type {SavedBaselines} from '../../model/baselines.js';
import type {Culprit, Stretch} from '../../model/bisect.js';
import type {TestRun} from '../../model/test-runs.js';
import type {TurnRecord} from '../../model/turns.js';
import {describeCommits} from '../../project/agent-commits.js';
import {loadBaselines, saveBaselines} from '../store/baselines.js';
import type {Store} from '../store/store.js';
import type {EditNote} from './types.js';

type Read = <Result>(use: (store: Store) => Result) => Result | undefined;

export function recordMethods(read: Read, root: () => string) {
	const write = (work: (store: Store) => void): void => read(store => store.transaction(() => work(store)));
	return {
		annotate: (notes: EditNote[]) =>
			write(({log}) => {
				for (const note of notes) log.annotate(note);
			}),
		/** Remembers that the tree right after this edit (0: before any edit) was checked and had no new errors. */
		markGreen: (editId: number | undefined) => read(store => store.setFact('green', editId?.toString())),
		greenEditId(): number | undefined {
			const green = read(store => store.fact('green'));
			return green === undefined ? undefined : Number(green);
		},
		markBroken: (stretch: Stretch) => write(store => store.brokenMoments.add(stretch)),
		saveBaselines: (saved: SavedBaselines, isWhole: boolean) =>
			read(store => saveBaselines(store, saved, isWhole)) ?? false,
		baselines: () => read(store => loadBaselines(store, root())),
		testRuns: () => read(store => store.testRuns.all()) ?? [],
		addTestRun: (run: TestRun) =>
			write(store => {
				if (!store.hasForgotten(run.time)) store.testRuns.add(run);
			}),
		failuresDismissedThrough: () => Number(read(store => store.fact('dismissed-failures')) ?? 0),
		dismissFailures: (time: number) => read(store => store.setFact('dismissed-failures', String(time))),
		agentStart: (agent: AgentId) => read(store => store.agents.startOf(agent)),
		saveAgentStart: (agent: AgentId, time: number) => read(store => store.agents.setStart(agent, time)),
		turns: () => read(store => store.turns.all()) ?? [],
		turnStarts: (sessionId: string) => read(store => store.turns.startsOf(sessionId)) ?? [],
		saveTurn: (turn: TurnRecord) => write(store => store.turns.save(turn)),
		agentCommits: () => read(store => describeCommits(root(), store.turns.commits())) ?? [],
		culprit: (): Culprit | undefined => JSON.parse(read(store => store.fact('culprit')) ?? 'null') ?? undefined,
		saveCulprit: (culprit: Culprit) => read(store => store.setFact('culprit', JSON.stringify(culprit))),
		agentMemory: (agent: AgentId) => read(store => store.agents.memoryOf(agent)),
		saveAgentMemory: (agent: AgentId, memory: AgentMemory) => read(store => store.agents.setMemory(agent, memory)),
	};
}
