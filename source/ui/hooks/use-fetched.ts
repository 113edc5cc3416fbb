import {useEffect, useState} from 'react';
import {messageFor} from '../../system/bug-log.js';
import type {ErrorMessage} from '../../system/errors.js';
import {inTime} from '../../system/in-time.js';
import {useTerminal} from './use-terminal.js';

/** An instance that stalls must not take the keys with it. */
const KEYS_WAIT_MS = 1000;

export type Fetched<Value> = {value?: Value; error?: ErrorMessage};

/**
 * What `fetch` last gave. `fetch` is called again whenever it is another function, and until then the old value stays.
 * With `holdsKeys`, the next key acts on the result.
 */
export function useFetched<Value>(fetch: (() => Promise<Value>) | undefined, holdsKeys = true): Fetched<Value> {
	const {inputs} = useTerminal();
	const [fetched, setFetched] = useState<Fetched<Value>>({});
	useEffect(() => {
		if (!fetch) return;
		let isWanted = true;
		const outcome = fetch().then(
			value => ({value}),
			error => ({error: messageFor(error, 'reading the history')}),
		);
		const shown = outcome.then(result => isWanted && setFetched(result));
		if (holdsKeys) inputs.waitFor(inTime(shown, KEYS_WAIT_MS));
		return () => {
			isWanted = false;
		};
	}, [fetch, holdsKeys, inputs]);
	return fetched;
}
