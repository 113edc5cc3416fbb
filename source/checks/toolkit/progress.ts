/** Follows the work that a server announces with `$/progress`. */
import type {Connection} from '../lsp/connection.js';

interface ProgressParams {
	token: string | number;
	value: {kind: string; title?: string};
}

export function countWork(connection: Connection, isWanted: (token: string, title: string) => boolean) {
	const tokens = new Set<string | number>();
	const work = {open: 0, ended: 0};
	connection.on<ProgressParams>('$/progress', ({token, value}) => {
		if (value.kind === 'begin' && isWanted(String(token), value.title ?? '')) tokens.add(token);
		if (value.kind === 'end' && tokens.has(token)) work.ended++;
		if (value.kind === 'end') tokens.delete(token);
		work.open = tokens.size;
	});
	return work;
}
