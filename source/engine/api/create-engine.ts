import {Engine} from '../engine.js';
import {createActions} from '../engine-actions.js';
import type {TranscriptSource} from './agent-events.js';
import type {Config} from './config.js';
import type {EngineApi} from './engine-api.js';

/** For whoever runs the engine. Everyone else gets only `api`. */
export interface EngineHost extends Pick<Engine, 'open' | 'run' | 'stop'> {
	api: EngineApi;
	health: Pick<Engine['health'], 'add' | 'reportBug'>;
}

export function createEngine(root: string, config: Config, transcripts: TranscriptSource): EngineHost {
	const engine = new Engine(root, config, transcripts);
	const {getModel, subscribe} = engine.model;
	return {
		api: {getModel, subscribe, onEvent: engine.onEvent, actions: createActions(engine)},
		health: engine.health,
		open: () => engine.open(),
		run: () => engine.run(),
		stop: () => engine.stop(),
	};
}
