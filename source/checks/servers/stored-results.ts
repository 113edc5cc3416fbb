/**
 * Keeps the checkers' results from one run to the next.
 * Invariant: they are encrypted with a digest of all that they rest on. So they cannot be read once anything has changed,
 * and a message that quotes an excluded file is no second copy of it.
 */
import {createCipheriv, createDecipheriv, createHash, randomBytes} from 'node:crypto';
import {gunzipSync, gzipSync} from 'node:zlib';
import type {LspDiagnostic} from '../../model/diagnostics.js';
import {asFields, type Fields} from '../../system/fields.js';
import {tickMs} from '../../system/file-times.js';
import {namesIn} from '../../system/folder-names.js';
import {readJsonFile, writeJsonFile} from '../../system/json-file.js';
import {VERSION} from '../../system/version.js';
import type {FolderRule, InputPaths} from '../inputs/types.js';
import type {UncheckedFiles} from './adapter.js';
import {identityOfPlan} from './plans.js';
import {hasAllInputs, type KnownServer} from './reach.js';

const CIPHER = 'aes-256-gcm';
/** A few rules go by the date, and some inputs cannot be seen. */
const LONGEST_USE_MS = 24 * 60 * 60_000;
/** Stands for the checker's own rules, which are code. */
const ANY_NAME: FolderRule = {effect: 'recheck', holds: () => true, namesOnly: true};

export interface SettledResults {
	results: [path: string, diagnostics: LspDiagnostic[]][];
	covered: string[];
	unchecked: readonly UncheckedFiles[];
	hasUnseenLookups: boolean;
	checkedAt: number;
	usedAt: number;
}

const pack = (value: unknown): Buffer => gzipSync(JSON.stringify(value), {level: 1});
const unpack = (bytes: Buffer) => JSON.parse(gunzipSync(bytes).toString());

export class StoredResults {
	#earlier: Fields | undefined;

	/** `environment` stands for the variables that the checkers get. */
	constructor(
		private readonly file: string,
		private readonly environment: string,
	) {}

	/** Undefined unless all is as it was. Either way the server gets the stored inputs. `names` stands for the project's files. */
	find(server: KnownServer, names: string): SettledResults | undefined {
		const {id} = server;
		const inputs = server.inputs.set;
		this.#earlier ??= readJsonFile(this.file) ?? {};
		const entry = asFields(this.#earlier[id]);
		delete this.#earlier[id];
		const bytesOf = (name: string) => Buffer.from(String(entry[name]), 'base64');
		try {
			const paths: InputPaths = unpack(bytesOf('paths'));
			inputs.optional(paths.read, 'recheck');
			inputs.lookups(paths.lookedUp, 'recheck');
			for (const folder of paths.listed) inputs.folder(folder, ANY_NAME);
			const decipher = createDecipheriv(CIPHER, this.#keyOf(server, names, paths), bytesOf('nonce'));
			decipher.setAuthTag(bytesOf('tag'));
			const settled: SettledResults = unpack(Buffer.concat([decipher.update(bytesOf('sealed')), decipher.final()]));
			return Math.abs(Date.now() - settled.checkedAt) < LONGEST_USE_MS ? settled : undefined;
		} catch {
			// Missing, damaged or outdated: the checker starts as it would the first time.
			return undefined;
		}
	}

	/** Undefined if its inputs are not all known, or one is so new that its next change might not show in its times. */
	seal(server: KnownServer, names: string, settled: SettledResults): Fields | undefined {
		if (!hasAllInputs(server)) return undefined;
		const inputs = server.inputs.set;
		const paths = inputs.paths();
		const times = paths.read.map(path => inputs.seenAt(path).state?.ctimeMs ?? 0);
		if (times.some(time => Math.abs(Date.now() - time) < tickMs(time))) return undefined;
		const nonce = randomBytes(12);
		const cipher = createCipheriv(CIPHER, this.#keyOf(server, names, paths), nonce);
		const sealed = Buffer.concat([cipher.update(pack(settled)), cipher.final()]);
		const parts = {paths: pack(paths), nonce, sealed, tag: cipher.getAuthTag()};
		return Object.fromEntries(Object.entries(parts).map(([name, bytes]) => [name, bytes.toString('base64')]));
	}

	write(sealedById: Fields): void {
		writeJsonFile(this.file, sealedById);
	}

	#keyOf({plan, inputs}: KnownServer, names: string, {read, lookedUp, listed}: InputPaths): Buffer {
		function stampOf(path: string, isRead: boolean): unknown {
			const {state, realPath} = inputs.set.seenAt(path);
			if (state?.isFolder) return [path, realPath, 'folder', state.ino];
			return [path, realPath, isRead ? state && [state.ino, state.size, state.mtimeMs, state.ctimeMs] : !!state];
		}
		const digest = createHash('sha256').update(
			JSON.stringify([VERSION, this.environment, identityOfPlan(plan), names]),
		);
		for (const path of read) digest.update(JSON.stringify(stampOf(path, true)));
		for (const path of lookedUp) digest.update(JSON.stringify(stampOf(path, false)));
		for (const folder of listed) digest.update(JSON.stringify([folder, namesIn(folder).sort()]));
		return digest.digest();
	}
}
