/** Decides how each file of a plan is to be written, given what is on the disk now. */
import {randomBytes} from 'node:crypto';
import {basename, dirname, join} from 'node:path';
import type {FileTransition, UndoPlan} from '../../model/undo.js';
import {openForWriting} from '../../system/open-files.js';
import {foldersAbove} from '../../system/paths.js';
import {ABSENT, isPlainFile, transitionsOf} from '../state.js';
import type {FolderTable} from '../store/folders.js';
import type {Journal} from './journal.js';
import type {Preflight} from './preflight.js';
import type {Write} from './safe-writes.js';

/** The plan's steps from what is really on disk, which differs only under `force`. */
function fromPresent(step: FileTransition, preflight: Preflight): FileTransition[] {
	const actual = transitionsOf(step).map(each => ({...each, before: preflight.at(each.path).state}));
	const [departure, arrival] = actual;
	const stillMoves = departure && departure.before !== ABSENT && arrival?.before === ABSENT;
	return stillMoves ? [{...step, before: departure.before}] : actual;
}

export function journalOf({request, work}: UndoPlan, preflight: Preflight, folders: FolderTable): Journal {
	const steps = work.steps.flatMap(step => fromPresent(step, preflight));
	const token = randomBytes(6).toString('hex');
	const newFolders = new Set<string>();
	const resultByInode = new Map<number, string>();
	const writes: Write[] = [];
	const rewritten = steps.filter(
		step => step.fromPath === undefined && isPlainFile(step.before) && isPlainFile(step.after),
	);
	// A program that has the file open would go on writing to one that a rename had replaced.
	const open = openForWriting(
		preflight.disk.root,
		rewritten.map(({path}) => path),
	);
	for (const step of steps) {
		for (const {path, before, after} of transitionsOf(step)) {
			for (const folder of preflight.disk.missingFolders(path)) newFolders.add(folder);
			const {stats} = preflight.at(step.fromPath ?? path);
			const isLinked = !!stats && stats.nlink > 1 && isPlainFile(step.before) && isPlainFile(after);
			// Names of one file that are to hold different things have to part.
			if (isLinked && !resultByInode.has(stats.ino)) resultByInode.set(stats.ino, after);
			const staysLinked = isLinked && resultByInode.get(stats.ino) === after;
			const inPlace = (staysLinked && step.fromPath === undefined) || (open.has(path) && !isLinked);
			const linkFrom = staysLinked && step.before === after ? step.fromPath : undefined;
			const temporary = join(preflight.disk.nearestFolder(path), `.sidelight-${token}-${writes.length}.tmp`);
			const owner = newFolders.has(dirname(path)) ? folders.accessOf(dirname(path)) : undefined;
			writes.push({path, before, after, temporary, inPlace, linkFrom, owner});
		}
	}
	writes.sort((a, b) => Number(a.after !== ABSENT) - Number(b.after !== ABSENT));
	// A folder that gives way to a file cannot keep anything waiting in it.
	const arriving = new Set(writes.filter(write => write.after !== ABSENT).map(write => write.path));
	for (const write of writes) {
		for (const folder of foldersAbove(write.temporary)) {
			if (arriving.has(folder)) write.temporary = join(dirname(folder), basename(write.temporary));
		}
	}
	const kind = request.kind === 'redo' ? 'redo' : 'undo';
	const marks = structuredClone(work.marks);
	return {kind, steps, writes, marks, redoes: work.redoes, within: work.within, newFolders: [...newFolders]};
}
