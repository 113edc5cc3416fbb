/** Tells the failures that a store must expect from our own bugs. */
import {codeOf, isSystemError} from '../../system/errors.js';

/** An expected failure that has no code of the system's or of SQLite's. */
export class StoreError extends Error {}

/** SQLite's other codes, such as that of a broken constraint, mean a mistake in a query. */
const EXPECTED = /^SQLITE_(BUSY|CANTOPEN|CORRUPT|FULL|IOERR|LOCKED|NOLFS|NOMEM|NOTADB|PERM|PROTOCOL|READONLY)/;

export const isDamage = (error: unknown): boolean => /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error) ?? '');

export const isStoreError = (error: unknown): boolean =>
	error instanceof StoreError || isSystemError(error) || EXPECTED.test(codeOf(error) ?? '');
