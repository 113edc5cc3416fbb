/** Keeps what has been gathered from the files that were asked about lately, and reads on from where each ended. */
import QuickLRU from 'quick-lru';
import {Follower} from './follower.js';
import type {FileLine} from './lines.js';
import {yieldIfDue} from './pace.js';

const MOST_FOLLOWED_FILES = 50;

interface Gatherer<Gathered> {
	/** For a file that is new or has been written anew. Lines are taken from `offset` on. */
	start(path: string): {gathered: Gathered; offset: number};
	take(line: FileLine, gathered: Gathered): void;
	mustStartOver?(gathered: Gathered): boolean;
}

/** The reader throws if the file cannot be read. */
export function followedFiles<Gathered>({start, take, mustStartOver}: Gatherer<Gathered>) {
	const files = new QuickLRU<string, {gathered: Gathered; follower: Follower}>({maxSize: MOST_FOLLOWED_FILES});
	return async (path: string): Promise<Gathered> => {
		let file = files.get(path);
		if (!file || mustStartOver?.(file.gathered) || file.follower.isStale()) {
			const {gathered, offset} = start(path);
			file = {gathered, follower: new Follower(path, offset)};
			files.set(path, file);
		}
		for (let lines = file.follower.next(); lines; lines = file.follower.next()) {
			for (const line of lines) take(line, file.gathered);
			await yieldIfDue();
		}
		return file.gathered;
	};
}
