import {join, resolve} from 'node:path';
import envPaths from 'env-paths';

const userFolders = () => envPaths('sidelight', {suffix: ''});

export const stateDir = (): string => resolve(process.env.SIDELIGHT_STATE_DIR || userFolders().data);
export const configPath = (): string => join(userFolders().config, 'config.json');

/** FNV-1a, 64 bits: loading node:crypto would slow the hook down. Stored histories are found by this value. */
export function fingerprint(text: string): string {
	let hash = 0xcbf29ce484222325n;
	for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
	return hash.toString(16).padStart(16, '0');
}
