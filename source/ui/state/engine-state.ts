/** The engine as components see it: parts of its model, and its actions. */
import {useMemo, useSyncExternalStore} from 'react';
import type {EngineApi} from '../../engine/api/engine-api.js';
import type {Model} from '../../engine/api/model.js';
import {usePacedStore} from '../hooks/use-paced-store.js';
import {shareHook} from './share-hook.js';

function useEngineState({engine}: {engine: EngineApi}) {
	const model = usePacedStore(engine.subscribe, engine.getModel);
	return useMemo(() => ({model, actions: engine.actions, onEvent: engine.onEvent}), [model, engine]);
}

export const [EngineProvider, useEngine] = shareHook(useEngineState);

/** Draws the component again when that part changes. `select` must return a part of the model, never a copy. */
export function useModel<Part>(select: (model: Model) => Part): Part {
	const {model} = useEngine();
	return useSyncExternalStore(model.subscribe, () => select(model.get()));
}
