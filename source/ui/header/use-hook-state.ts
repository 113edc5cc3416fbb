import {useEffect, useState} from 'react';
import {isActive} from '../../model/sessions.js';
import {useClockValue} from '../hooks/use-clock.js';
import {useKeys} from '../hooks/use-keys.js';
import {useSessions} from '../sessions/sessions-state.js';
import {useScreen} from '../state/screen-state.js';
import {useRepository} from '../state/tree-state.js';

const RECHECK_MS = 4000;
const RECENT_HOOK_MS = 600_000;

export type HookStatus = 'arriving' | 'installed' | 'offered' | 'none';

export interface HookInstaller {
	/** The clients' names. */
	client: string;
	areInstalled(): boolean;
	/** Resolves to what came of it, for the person. */
	install(): Promise<string>;
}

/** Tells whether the agent's hooks reach this project, and takes the key that installs them. */
export function useHookState(settings: HookInstaller): HookStatus {
	const {say, overlay} = useScreen();
	const {lastWrittenAt} = useSessions();
	const lastHookAt = useRepository(({trees}) => Math.max(...trees.map(({model}) => model.lastHookAt ?? 0)));
	const [areInstalled, setAreInstalled] = useState(settings.areInstalled);
	useEffect(() => {
		const timer = setInterval(() => setAreInstalled(settings.areInstalled()), RECHECK_MS);
		return () => clearInterval(timer);
	}, [settings]);

	async function install(): Promise<void> {
		say(await settings.install());
		setAreInstalled(settings.areInstalled());
	}
	useKeys({'install-hooks': install}, !overlay);

	return useClockValue((): HookStatus => {
		// Hooks may also come from the user's own settings, so their arrival counts for more than the file.
		const isHookRecent = Date.now() - lastHookAt < RECENT_HOOK_MS;
		if (lastHookAt > 0 && (areInstalled || isHookRecent)) return 'arriving';
		if (areInstalled) return 'installed';
		return isActive(lastWrittenAt) ? 'offered' : 'none';
	});
}
