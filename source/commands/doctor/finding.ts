import type {ErrorMessage} from '../../system/errors.js';

/** Only a `fault` makes the command exit 1: a `note` is something that may well be meant. */
export type Diagnosis = {level: 'ok' | 'note' | 'fault'; text: string; nextStep?: string};

export const ok = (text: string): Diagnosis => ({level: 'ok', text});
export const note = (text: string, nextStep?: string): Diagnosis => ({level: 'note', text, nextStep});
export const fault = ({cause, nextStep}: ErrorMessage): Diagnosis => ({level: 'fault', text: cause, nextStep});
