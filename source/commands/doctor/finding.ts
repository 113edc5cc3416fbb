import type {Trouble} from '../../system/errors.js';

/** Only a `fault` makes the command exit 1: a `note` is something that may well be meant. */
export type Finding = {level: 'ok' | 'note' | 'fault'; text: string; nextStep?: string};

export const ok = (text: string): Finding => ({level: 'ok', text});
export const note = (text: string, nextStep?: string): Finding => ({level: 'note', text, nextStep});
export const fault = ({cause, nextStep}: Trouble): Finding => ({level: 'fault', text: cause, nextStep});
