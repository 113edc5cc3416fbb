import {getEnvironmentData} from 'node:worker_threads';
import type {BrowserEvent} from '../model/transcript-browser.js';
import {serveCalls} from '../system/worker-calls.js';
import {Browser} from '../transcripts/browser/browser.js';
import {loadReaders} from './readers.js';

const {root} = getEnvironmentData('transcripts') as {root: string};
const readers = await loadReaders(root, 'repository');

serveCalls<BrowserEvent>(emit => new Browser(readers, emit));
