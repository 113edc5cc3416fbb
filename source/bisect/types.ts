import type {HistoryActions} from '../model/actions.js';

/** Each use stands alone, so that a bisect never holds the store while its command runs. */
export type AskHistory = <Result>(use: (history: HistoryActions) => Promise<Result>) => Promise<Result>;
