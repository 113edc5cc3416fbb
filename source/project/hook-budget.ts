import {HOOK_BUDGET_SECONDS} from '../model/config.js';
import {readJsonFile} from '../system/json-file.js';
import {configPath} from '../system/places.js';

/** Read without the config's schema, which the hook has no time to load. */
export function hookBudgetMs(): number {
	const seconds = readJsonFile(configPath())?.hookBudgetSeconds;
	const isValid = typeof seconds === 'number' && seconds > 0 && seconds <= HOOK_BUDGET_SECONDS.most;
	return 1000 * (isValid ? seconds : HOOK_BUDGET_SECONDS.usual);
}
