import {clientReader} from '../transcripts/client-reader.js';
import type {Reach} from '../transcripts/membership.js';
import type {ClientReader} from '../transcripts/reader.js';
import {CLIENTS} from './registry.js';

/** Every client's reader for one project, in the registry's order. */
export const loadReaders = (root: string, reach: Reach = 'project'): Promise<ClientReader[]> =>
	Promise.all(CLIENTS.map(async client => clientReader(client, await client.transcripts(), root, reach)));
