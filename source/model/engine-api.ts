import type {Actions} from './actions.js';
import type {EngineEvent} from './events.js';
import type {Model} from './model.js';

/** All that screens, commands and the socket see of a running engine. The functions work unbound. */
export interface EngineApi {
	/** The same object until something changes. */
	getModel(): Model;
	/** Changes that come together give one call. Like `onEvent`, it returns the way to stop. */
	subscribe(onChange: () => void): () => void;
	onEvent(listener: (event: EngineEvent) => void): () => void;
	actions: Actions;
}
