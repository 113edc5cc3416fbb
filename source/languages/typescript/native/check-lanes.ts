/**
 * Checks many files of one TypeScript 7 program on several cores. The server has one checker for each program, so each
 * further core gets a twin of the program. Paths are absolute.
 */
import {availableParallelism} from 'node:os';
import {setImmediate as nextTurn} from 'node:timers/promises';
import type {API, Program, Project, Snapshot} from 'typescript/async';

/** Each checker works out the shared types anew, and keeps them. `tsc` stops at this many too. */
const MOST_LANES = 4;
/** Small enough that results flow and a newer edit is not kept waiting. */
const FILES_PER_REQUEST = 8;
/** Work that has taken this long is likely to go on for long enough to pay for more checkers. */
const ALONE_MS = 150;

export interface LaneWork {
	files: readonly string[];
	mayUseTwins: boolean;
	shouldStop(): boolean;
	check(program: Program, files: string[]): Promise<void>;
}

let turn = Promise.resolve();

/** Requests of one turn of the event loop go as one message, which the server works through one by one. */
async function inOwnTurn(request: () => Promise<void>): Promise<void> {
	const earlier = turn;
	turn = earlier.then(() => nextTurn()).then(() => nextTurn());
	await earlier;
	await request();
}

/** Neighbours share most types, so each lane goes through a stretch of its own, and then takes from the longest. */
function takeFor(lane: number, stretches: string[][]): string[] {
	if (!stretches[lane]?.length) {
		const longest = stretches.reduce((one, other) => (other.length > one.length ? other : one));
		stretches[lane] = longest.splice(Math.floor(longest.length / 2));
	}
	return stretches[lane]?.splice(0, FILES_PER_REQUEST) ?? [];
}

/** Resolves to whether any twin took part. */
export async function checkInLanes(
	api: API<true>,
	snapshot: Snapshot,
	project: Project,
	work: LaneWork,
): Promise<boolean> {
	// The marked file's text differs in each twin, which is what makes the twins programs of their own.
	const [marked = '', ...rest] = work.files;
	const stretches = [rest];
	async function runLane(lane: number, program: Program, until = () => false): Promise<void> {
		while (!work.shouldStop() && !until()) {
			const files = takeFor(lane, stretches);
			if (files.length === 0) return;
			await inOwnTurn(() => work.check(program, files));
		}
	}
	async function runTwin(lane: number): Promise<void> {
		const source = await project.program.getSourceFile(marked);
		await api.runWithTemporaryFileUpdate(snapshot, marked, source?.text + '\n'.repeat(lane), async twin => {
			const program = twin.getProgram(project.id);
			if (program) await runLane(lane, program);
		});
	}

	if (work.files.length === 0 || work.shouldStop()) return false;
	const joinAt = performance.now() + ALONE_MS;
	await work.check(project.program, [marked]);
	await runLane(0, project.program, () => work.mayUseTwins && performance.now() > joinAt);
	const lanes = Math.min(MOST_LANES, availableParallelism(), Math.ceil(rest.length / FILES_PER_REQUEST));
	const twinCount = work.shouldStop() ? 0 : Math.max(0, lanes - 1);
	const twins = Array.from({length: twinCount}, (_, n) => runTwin(n + 1));
	await Promise.all([runLane(0, project.program), ...twins]);
	return twins.length > 0;
}
