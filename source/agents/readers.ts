import {clientReader} from '../transcripts/client-reader.js';
import type {Reach} from '../transcripts/membership.js';
import type {ClientReader} from '../transcripts/reader.js';
import {simpleReader} from '../transcripts/simple/simple-reader.js';
import type {AgentAdapter} from './adapter.js';
import {CLIENTS} from './registry.js';

/** A reader that cannot even be made is replaced by one that gives the reason in place of its sessions. */
export async function loadReader(client: AgentAdapter, root: string, reach: Reach): Promise<ClientReader> {
	try {
		return clientReader(client, await client.transcripts(), root, reach);
	} catch (error) {
		const fail = () => Promise.reject(error);
		const broken = {
			resumeCommand: [client.name],
			place: client.home(),
			list: fail,
			open: () => [],
			watch: () => () => {},
		};
		return clientReader(client, scope => simpleReader(scope, broken), root, reach);
	}
}

/** Every client's reader for one project, in the registry's order. */
export const loadReaders = (root: string, reach: Reach = 'project'): Promise<ClientReader[]> =>
	Promise.all(CLIENTS.map(client => loadReader(client, root, reach)));
